-- Runs first in every VM. It replaces the standard functions whose results would differ from run to run.

---@class Host
---@field globals table<string, any>
---@field find_module fun(name: string): string
---@field load_module fun(chunk: string): function
---@field print fun(line: string)
---@field round fun(): integer Changes with each tick, frame and command.
---@field object_id fun(handle: userdata): integer
---@field error_text fun(value: userdata): string?

---@type Host
local host = ...

local raw_next, raw_pcall, raw_xpcall, raw_tostring = next, pcall, xpcall, tostring
local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local concat, move, sort = table.concat, table.move, table.sort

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

local ADDRESSED = { table = true, ["function"] = true, thread = true, buffer = true }

---@param value any
---@return string
local function without_address(value)
  if ADDRESSED[type(value)] then
    local metatable = getmetatable(value)
    if type(metatable) ~= "table" or rawget(metatable, "__tostring") == nil then
      return type(value)
    end
  end
  return raw_tostring(readable(value))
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
