-- Runs first in every VM. It replaces the standard functions whose results would differ from run to run, and those
-- that can work for minutes within one step, where no budget could stop them.

---@class Host
---@field globals table<string, any>
---@field find_module fun(name: string): string
---@field load_module fun(chunk: string): function
---@field print fun(line: string)
---@field round fun(): integer Changes with each tick, frame and command.
---@field object_id fun(handle: userdata): integer
---@field find_plain fun(text: string, wanted: string, from: integer): integer?
---@field error_text fun(value: userdata): string?

---@type Host
local host = ...

local raw_next, raw_pcall, raw_xpcall, raw_tostring = next, pcall, xpcall, tostring
local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local concat, move, raw_sort = table.concat, table.move, table.sort
local find, format, match, split, sub = string.find, string.format, string.match, string.split, string.sub
local raw_resume, unpack = coroutine.resume, table.unpack

---The most comparisons of bytes that one step may take.
local MAX_WORK = 2 ^ 28

---@param a any
---@param b any
---@return boolean
local function less(a, b)
  return a < b
end

---A large sort compares in Lua, where each comparison is a step.
---@param list any[]
---@param comes_first? fun(a: any, b: any): boolean
local function sort(list, comes_first)
  local work = type(list) == "table" and 1000 * #list or 0
  for position = 1, work < MAX_WORK and work / 1000 or 0 do
    local value = list[position]
    work = work + (type(value) == "string" and 20 * #value or 0)
  end
  if work < MAX_WORK then
    return raw_sort(list, comes_first)
  end
  return raw_sort(list, comes_first and function(a, b)
    return comes_first(a, b)
  end or less)
end

---Has one of the engine's tables that get their entries on demand get them all.
---@param subject table
---@return any
local function complete(subject)
  return getmetatable(subject) == "on demand" and subject[complete]
end

---Keys go by type first, in this order. Keys of other types have no order that lasts, and come last.
local RANKS = { number = 1, string = 2, boolean = 3, userdata = 4 }

---@param a any
---@param b any
---@return boolean
local function precedes(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then
    return (RANKS[kind] or 5) < (RANKS[other] or 5)
  elseif kind == "boolean" then
    return b and not a
  elseif kind == "userdata" then
    return host.object_id(a) < host.object_id(b)
  end
  return RANKS[kind] ~= nil and a < b
end

---@param subject table
---@return any[]
local function sorted_keys(subject)
  local keys, count, strings, others = {}, 0, nil, nil
  local in_order = true
  for key in raw_next, subject do
    local kind = type(key)
    if kind == "number" then
      count = count + 1
      keys[count] = key
      in_order = in_order and key == count
    elseif kind == "string" then
      strings = strings or {}
      strings[#strings + 1] = key
    else
      others = others or {}
      others[#others + 1] = key
    end
  end
  if not in_order then
    sort(keys)
  end
  if strings then
    sort(strings)
    keys = count == 0 and strings or move(strings, 1, #strings, count + 1, keys)
  end
  if others then
    sort(others, precedes)
    move(others, 1, #others, #keys + 1, keys)
  end
  return keys
end

---@param subject any
---@param name string
local function expect_table(subject, name)
  if type(subject) ~= "table" then
    error("invalid argument #1 to '" .. name .. "' (table expected, got " .. type(subject) .. ")", 3)
  end
  complete(subject)
end

---@param subject table
---@return fun(): any, any
local function ordered_pairs(subject)
  expect_table(subject, "pairs")
  local keys, position = sorted_keys(subject), 0
  return function()
    while true do
      position = position + 1
      local key = keys[position]
      if key == nil then
        return nil
      end
      local value = rawget(subject, key)
      if value ~= nil then
        return key, value
      end
    end
  end
end

---The key orders that `next` is walking. Each lasts one round, so that a loaded game sees what the saved one would.
---@type table<table, { round: integer, keys: any[], position: integer }>
local walks = setmetatable({}, { __mode = "k" })

---@param subject table
---@param previous any
---@return any, any
local function ordered_next(subject, previous)
  expect_table(subject, "next")
  if previous == nil then
    walks[subject] = nil
    local first = raw_next(subject)
    for key in raw_next, subject do
      if precedes(key, first) then
        first = key
      end
    end
    if first == nil then
      return nil
    end
    return first, rawget(subject, first)
  end
  local walk = walks[subject]
  if not walk or walk.round ~= host.round() or walk.keys[walk.position] ~= previous then
    walk = { round = host.round(), keys = sorted_keys(subject), position = 0 }
    walks[subject] = walk
    while walk.keys[walk.position] ~= previous and walk.position < #walk.keys do
      if precedes(previous, walk.keys[walk.position + 1]) then
        break
      end
      walk.position = walk.position + 1
    end
  end
  for position = walk.position + 1, #walk.keys do
    local value = rawget(subject, walk.keys[position])
    if value ~= nil then
      walk.position = position
      return walk.keys[position], value
    end
  end
  return nil
end

---The engine's errors arrive as opaque values; scripts expect strings.
---@param problem any
---@return any
local function readable(problem)
  return type(problem) == "userdata" and host.error_text(problem) or problem
end

---@param succeeded boolean
---@param ... any
---@return boolean, any ...
local function with_readable_error(succeeded, ...)
  if succeeded then
    return true, ...
  end
  return false, readable((...))
end

local ADDRESSED = { table = true, ["function"] = true, thread = true, buffer = true, userdata = true }

---@param value any
---@return string
local function without_address(value)
  local text = raw_tostring(readable(value))
  return ADDRESSED[type(value)] and match(text, ": 0x%x+$") and type(value) or text
end

---Interpolated strings come through here too.
---@param template string
---@param ... any
---@return string
local function format_without_addresses(template, ...)
  local count = select("#", ...)
  for position = 1, count do
    if ADDRESSED[type((select(position, ...)))] then
      local values = { ... }
      for later = position, count do
        values[later] = ADDRESSED[type(values[later])] and without_address(values[later]) or values[later]
      end
      return format(template, unpack(values, 1, count))
    end
  end
  return format(template, ...)
end

---What a `for` loop is given, unless that is a table that Luau itself would walk.
---@param subject any
---@param ... any
---@return any ...
local function in_order(subject, ...)
  if type(subject) == "table" then
    local metatable = getmetatable(subject)
    if type(metatable) ~= "table" or not (rawget(metatable, "__iter") or rawget(metatable, "__call")) then
      return ordered_pairs(subject)
    end
  end
  return subject, ...
end

---@param text any
---@param pattern any
---@return boolean
local function is_large_search(text, pattern)
  return type(text) == "string" and type(pattern) == "string" and #text * #pattern > MAX_WORK
end

---Luau runs a set such as `[abc]*` over a whole text in one step.
---@generic F: function
---@param search F
---@return F
local function bounded(search)
  return function(text, pattern, ...)
    if is_large_search(text, pattern) then
      local open = find(pattern, "[", 1, true)
      if open and #text * (#pattern - open) > 4 * MAX_WORK then
        error("this pattern is too long for so long a text; search a part at a time", 2)
      end
    end
    return search(text, pattern, ...)
  end
end

local bounded_find = bounded(find)

---@param text string
---@param pattern string
---@param from? integer
---@param plain? boolean
---@return any ...
local function find_in_time(text, pattern, from, plain)
  if not is_large_search(text, pattern) then
    return find(text, pattern, from, plain)
  elseif not plain and find(pattern, "[%^$*+?.(%[%%-]") then
    return bounded_find(text, pattern, from)
  end
  from = math.floor(from or 1)
  local at = host.find_plain(text, pattern, math.max(1, from < 0 and #text + from + 1 or from))
  if at then
    return at, at + #pattern - 1
  end
  return nil
end

---@param text string
---@param separator? string
---@return string[]
local function split_in_time(text, separator)
  if not separator or not (is_large_search(text, separator) or type(text) == "string" and #text > 2 ^ 22) then
    return split(text, separator)
  end
  local parts, from = {}, 1
  while from <= #text + (separator == "" and 0 or 1) do
    local at = separator == "" and from + 1 or host.find_plain(text, separator, from) or #text + 1
    parts[#parts + 1] = sub(text, from, at - 1)
    from = at + #separator
  end
  return parts
end

---@type table<string, any>
local loaded, LOADING = {}, {}

---@param name string
---@return any
local function require_module(name)
  local chunk = host.find_module(name)
  if loaded[chunk] == LOADING then
    error(chunk .. " is required again before it has finished: it is on a cycle of requires, or it failed", 2)
  elseif loaded[chunk] == nil then
    local body = host.load_module(chunk)
    loaded[chunk] = LOADING
    local result = body(name)
    loaded[chunk] = result == nil or result
  end
  return loaded[chunk]
end

local replacements = {
  __in_order = in_order,
  next = ordered_next,
  pairs = ordered_pairs,
  require = require_module,
  tostring = without_address,
  pcall = function(...)
    return with_readable_error(raw_pcall(...))
  end,
  xpcall = function(body, handler, ...)
    return raw_xpcall(body, function(problem)
      return handler(readable(problem))
    end, ...)
  end,
  print = function(...)
    local words = { ... }
    for position = 1, select("#", ...) do
      words[position] = without_address(words[position])
    end
    host.print(concat(words, "\t"))
  end,
}
for name, replacement in raw_next, replacements do
  host.globals[name] = replacement
end

local strings, tables = host.globals.string, host.globals.table
strings.find, strings.format, strings.split = find_in_time, format_without_addresses, split_in_time
strings.gmatch, strings.gsub, strings.match = bounded(strings.gmatch), bounded(strings.gsub), bounded(match)
tables.sort = sort
tables.move = function(from, first, last, ...)
  if (tonumber(last) or 0) - (tonumber(first) or 0) > 2 ^ 24 then
    error("too many elements to move", 2)
  end
  return move(from, first, last, ...)
end
tables.foreach = function(subject, visit)
  for key, value in ordered_pairs(subject) do
    local result = visit(key, value)
    if result ~= nil then
      return result
    end
  end
  return nil
end
host.globals.coroutine.resume = function(...)
  return with_readable_error(raw_resume(...))
end

---The tables within a table, at any depth; nil if there are none, or if they hold over so many entries in all.
---@param root table
---@return table[]?
return function(root)
  local found, seen, subject, done, left = nil, nil, root, 0, 500
  while subject do
    for _, value in raw_next, subject do
      left = left - 1
      if left < 0 then
        return nil
      elseif type(value) == "table" and not (seen and seen[value]) then
        found, seen = found or {}, seen or {}
        found[#found + 1], seen[value] = value, true
      end
    end
    done = done + 1
    subject = found and found[done]
  end
  return found
end
