-- Replaces the standard functions that can work for minutes within one step, where no budget could stop them.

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

local error, type = error, type
local concat, move, raw_sort = table.concat, table.move, table.sort
local find, split, sub = string.find, string.split, string.sub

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

---A long list is joined a part at a time.
---@param list any[]
---@param separator? string
---@param first? integer
---@param last? integer
---@return string
local function concat_in_time(list, separator, first, last)
  if type(list) ~= "table" or (last or #list) - (first or 1) < 2 ^ 16 then
    return concat(list, separator, first, last)
  end
  local parts, final = {}, last or #list
  for from = first or 1, final, 2 ^ 16 do
    parts[#parts + 1] = concat(list, separator, from, math.min(final, from + 2 ^ 16 - 1))
  end
  return concat(parts, separator)
end

local strings, tables = host.globals.string, host.globals.table
strings.find, strings.split = find_in_time, split_in_time
strings.gmatch, strings.gsub, strings.match = bounded(strings.gmatch), bounded(strings.gsub), bounded(strings.match)
tables.concat, tables.sort = concat_in_time, sort
tables.move = function(from, first, last, ...)
  if (tonumber(last) or 0) - (tonumber(first) or 0) > 2 ^ 24 then
    error("too many elements to move", 2)
  end
  return move(from, first, last, ...)
end
