---@meta
--# selene: allow(unused_variable, incorrect_standard_library_use)
-- Generated from the engine's declarations: edit those, not this file.

---A number of ticks, or a time such as "45s", "3h" or "2d".
---@alias Duration integer|string

---A list of one-key tables, each of which names a function and gives its argument.
---@alias Hooks table<string, any>[]

---A point on the map, or an entity that is on it.
---@alias Place { x: number, y: number }|Entity

---@class Context
---@field faction Faction Who acts.
---@field entity? Entity The object that the hook belongs to.

---@class FunctionOptions
---@field arg? string|table<string, string|table> The argument's type, or a table of its fields' types.
---@field doc? string What the function does.

---@alias Condition fun(ctx: Context, arg: any): boolean?, string?, table?
---@alias Effect fun(ctx: Context, arg: any)
---@alias Command fun(ctx: Context, arg: any): boolean?, string?, table?
---@alias Override fun(previous: Condition, ctx: Context, arg: any): boolean?, string?, table?

---A piece of a panel.
---@class Widget

---A handle to something in the game. It can be kept in `storage`, compared, and used as a key.
---@class Object
local Object = {}

---A side in the game.
---@class Faction: Object
local Faction = {}

---An object made from a definition, such as a building or a unit.
---@class Entity: Object
local Entity = {}

---This mod's one table that survives a save and a reload. In ui.lua it is read-only.
---@type table<any, any>
storage = {}

---@class game
game = {}

---Only in content.lua.
---@class content
content = {}

---Only in ui.lua.
---@class ui
ui = {}

---Helpers for a mod's `tests/*.lua`.
test = {}

-- What Luau adds to Lua 5.1's library, which LuaLS does not know.

---@type fun(x: number, min: number, max: number): number
math.clamp = nil

---@type fun(a: number, b: number, t: number): number
math.lerp = nil

---@type fun(x: number): integer
math.round = nil

---@type fun(x: number): integer
math.sign = nil

---@type fun(text: string, separator?: string): string[]
string.split = nil

---@type fun(subject: table)
table.clear = nil

---@type fun(subject: table): table
table.clone = nil

---@type fun(count: integer, value?: any): any[]
table.create = nil

---@type fun(list: any[], value: any, from?: integer): integer?
table.find = nil

---@type fun(subject: table): table
table.freeze = nil

---@type fun(from: table, first: integer, last: integer, at: integer, to?: table): table
table.move = nil

---@type fun(list: any[], first?: integer, last?: integer): ...
table.unpack = nil
