-- Replaces the standard functions that would show an address, an opaque error or the file system.

---@type Host
local host = ...

local raw_pcall, raw_resume, raw_tostring, raw_xpcall = pcall, coroutine.resume, tostring, xpcall
local error, select, type = error, select, type
local concat, format, match, unpack = table.concat, string.format, string.match, table.unpack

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
for name, replacement in next, replacements do
  host.globals[name] = replacement
end

host.globals.string.format = format_without_addresses
host.globals.coroutine.resume = function(...)
  return with_readable_error(raw_resume(...))
end
