-- Replaces the ways to walk a table with ones whose order depends on its keys alone.

---@type Host
local host = ...

local error, getmetatable, raw_next, rawget, type = error, getmetatable, next, rawget, type
local move, sort = table.move, table.sort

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

host.globals.__in_order, host.globals.next, host.globals.pairs = in_order, ordered_next, ordered_pairs
host.globals.table.foreach = function(subject, visit)
  for key, value in ordered_pairs(subject) do
    local result = visit(key, value)
    if result ~= nil then
      return result
    end
  end
  return nil
end

---`next(subject)` where only whether there is a key matters, which needs no search for the first.
---@param subject table
---@return any
host.globals.__any_key = function(subject, ...)
  if select("#", ...) > 0 then
    return ordered_next(subject, ...)
  end
  expect_table(subject, "next")
  return (raw_next(subject))
end
host.globals.__next = ordered_next

---The tables within a table, nearest first, as far as a short look finds them; nil if it finds none.
---@param root table
---@return table[]?
return function(root)
  local found, seen, subject, done, left = nil, nil, root, 0, 1000
  while subject and left > 0 do
    local last = left - (subject == root and 500 or 100)
    for _, value in raw_next, subject do
      left = left - 1
      if left < last then
        break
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
