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

---A scenario's map, which starts flat. Without one, the map is 64 by 64 cells of bare ground.
---@class Component.map
---@field size integer[] Its cells from west to east, and from north to south.
---@field ground? string The ground that every cell starts with.
---@field water? { level: number, color: string } Water drawn over whatever lies below a height. It is only a picture: ground decides what can be crossed.

---What an object does to the walking grid, and what it can share its cells with. Without this it is solid, with a lane around it.
---@class Component.footprint
---@field inside "free"|"slow"|"clear"|"door"|"wall"|"solid" The mark of each fine cell within it.
---@field border "free"|"slow"|"clear"|"door"|"wall"|"solid" The mark of each fine cell on the line between it and its neighbours.
---@field marks? string[] Each mark drawn instead, in rows from the north, border included: for a size of `[w, h]`, `2h + 1` rows of `2w + 1` letters. `#` is solid, `=` wall, `+` door, `_` clear, `~` slow and `.` free.
---@field slow integer How many times as long its slow cells take to cross.
---@field tier string Objects of different tiers, such as a rug and a table, can share a cell if their marks allow.
---@field stacks boolean Lets it share a cell with others of its own tier that have this too.
---@field gives_way boolean Lets a building be placed over a resource, which removes it. The building agent never does so.
---@field barrier? integer How high it holds fluids back once it is finished, in eighths of a cell. By default 16 with a wall or a door, else 0.

---Makes an object a source of layers, at its middle.
---@class Component.emission
---@field layers table<string, integer> What it adds to each layer, each time that the layer's rule is applied. A negative amount cleans, or drains.
---@field while_working boolean Emits only while work is being done in it.

---The multipliers that an object's components go by. A component that has none works in full.
---@class Component.rates
---@field of table<string, string[]> By the component's name, as in `{ production = ["electricity"] }`.

---Decides who can enter the door cells of its footprint. Two portals that a script has linked are a step apart.
---@class Component.portal
---@field open boolean Whether it starts open. A closed one admits no one.
---@field private boolean Admits only its owner's units, and those of the factions given to `Entity:admit`.
---@field classes? string[] Admits only units of these movement classes.
---@field length number Going by its link takes as long as walking so many cells. Of a pair's two lengths, the greater counts.

---Makes a scenario a grid of materials seen from the side, with `y` running down. The window shows it in place of the map.
---@class Component.side_view
---@field size integer[] Its cells from left to right, and from top to bottom.
---@field air string The gas or liquid that fills it at the start, and that bodies leave behind.
---@field speed integer Steps in each tick. Things fall a cell in each.

---How much a building holds. Without this component, one that stores or produces has 4 slots. Its rate is how fast goods rot in it.
---@class Component.inventory
---@field slots integer How many stacks fit.

---Makes a building's inventory part of its faction's stock. People bring goods here and fetch them from here.
---@class Component.storage
---@field tags? string[] It takes only the items with one of these tags, until its owner says otherwise.

---The needs that a unit has.
---@class Component.needs
---@field of string[] Each of them.

---Gives residents of its faction a home. A visit at `housing` is to a unit's own.
---@class Component.housing
---@field beds integer How many can live in it.

---Has a unit take the nearest free bed that it can get to.
---@class Component.resident

---Lets a unit take jobs. Whatever it is left holding, it first takes to storage.
---@class Component.worker
---@field jobs string[] What it does, most urgent first. Within a job it takes the nearest of what is most needed.
---@field carry integer How many items it carries at once.
---@field load_model? string Drawn with it while it carries anything.

---What a job whose `task` is `visit` consists of, and when a unit takes it.
---@class Component.visit
---@field length integer How long it takes. Unless it serves a need, the unit's and the place's rates speed it.
---@field need? string The need that it serves. A unit takes it only while that is low.
---@field below number The level that counts as low.
---@field gives number What it adds to the level when it is done.
---@field changes table<string, number> What it then adds to other needs' levels.
---@field roam? { radius: integer, likes: { layer: string, curve: number[][] }[] } Without an `at`, has the unit first walk to a spot nearby.
---@field seats? integer How many can be at one place at once. Any number, if left out.
---@field takes? string Uses up one item with this tag from what the place holds, or at a store from the faction's reserve. What spoils soonest goes first.
---@field prereq Hooks What must hold for a unit to set out. `ctx.entity` is the place, or without one the unit.
---@field complete Hooks What happens when it is done, with the same `ctx.entity`. `game.visitor` tells them the unit.

---Lets a building or a unit be harmed.
---@class Component.durability
---@field points number The damage that destroys it.
---@field repair? integer How long a unit with a job that works at `durability` takes to mend all of a building's. Without this, none does.
---@field need? string Damage lowers this need of a unit's instead, by its share of `points`, and the need's `empty` says what comes of it.
---@field destroyed Hooks Runs just before it is removed. What it holds then goes to its owner's stock, but not what it cost.

---Strikes what its unit has set out to attack, or else the nearest enemy unit in range. Walls do not stop it. Its rate is how often it strikes, and its yield how hard.
---@class Component.weapon
---@field damage number The points that each blow deals.
---@field every integer The time between blows.
---@field range number How far it reaches, in cells from its middle.

---Lets people gather from a resource, or hunt a unit. They do so while the stock is short of its likeliest drops.
---@class Component.source
---@field drops string Rolled into the gatherer's hands each time.
---@field work integer How long each time takes.
---@field uses? integer How many times it can be gathered before it is gone. Without end, if left out.
---@field depleted Hooks Runs for the gatherer's faction when it is used up, just before it is removed.

---Sends people to gather from the resources around a building.
---@class Component.gathering
---@field resources string[] What they gather from.
---@field units string[] What they hunt, where that is not their own faction's.
---@field radius integer How far they go, in cells from its walls.
---@field workers integer How many go at once.

---What it takes to put a building up. One that takes nothing is finished as it is placed.
---@class Component.construction
---@field cost table<string, integer> Materials that must all be brought before work starts.
---@field work integer How long it takes one builder.
---@field workers integer How many can build at once.

---Lets a building work recipes. Unless its owner picks one, it makes what the stock is shortest of.
---@class Component.production
---@field recipes string[] What it can make.
---@field workers integer How many can work in it at once. With 0 it works by itself.

---Grows a crop. Its rate is how fast that grows, and its yield how much there is. It is sown only while the stock is short of any of the crop.
---@class Component.farm
---@field needs table<string, integer> What each sowing uses up, such as seed and water.
---@field sow integer How long one worker takes to sow it.
---@field grow integer How long it then grows by itself.
---@field harvest integer How long one worker takes to harvest it.
---@field crop table<string, integer> What that gives.
---@field workers integer How many can work on it at once.
---@field models string[] Drawn on it as it grows, one after another. The last is the ripe crop.

---Keeps a herd, which eats, breeds and gives something in rounds. Its rate is how fast those go, and its yield how much the herd gives. All of that stands still while it is paused.
---@class Component.pasture
---@field animal string The livestock. Haulers bring a pair from the stock, and take those beyond `herd` there.
---@field herd integer How many it keeps.
---@field every integer How long a round is. No more than one ends in a second.
---@field feed table<string, integer> What each animal eats at the end of a round. If any goes without, one dies.
---@field gives table<string, integer> What each that has eaten gives, if a herder comes before the next round ends.
---@field work integer How long that takes the herder.
---@field births number Each fed animal's chance of young in a round, if there are two.
---@field model? string Drawn for each animal.

---Burns fuel while work is done in the building. People with a job that hauls for `burner` bring it.
---@class Component.burner
---@field supplies string The multiplier that is 1 while it has fuel, and else 0.
---@field fuels table<string, integer> How long one of each item burns. Of those in storage, it asks for the one that burns longest.
---@field keeps integer How many items it keeps ready.
---@field always boolean Burns whenever it is not paused, as something that no one works in must.

---Joins its owner's poles of one network into a grid, which serves the buildings near them.
---@class Component.pole
---@field network string The multiplier that the grid supplies.
---@field reach integer How far it serves, in cells from its middle to a building's nearest cell. Two poles join if either serves the other.

---Feeds the grid that serves it. Its multipliers make it a solar panel, a turbine or an engine.
---@class Component.generator
---@field network string The multiplier that the grid supplies.
---@field output number What it gives each second, at a rate of 1.
---@field standby boolean Runs only while the others and the batteries fall short, and charges nothing.

---Stores what its grid has to spare, and gives it back in a shortage.
---@class Component.battery
---@field network string The multiplier that the grid supplies.
---@field capacity number The most that it holds.
---@field flow number The most that it takes or gives each second, at a rate of 1.

---Draws on the grid that serves it, while work is done in it.
---@class Component.consumer
---@field network string The multiplier that is the share of its demand that is met. Without a grid it is 0.
---@field demand number What it needs each second.
---@field priority integer In a shortage the highest are served first, and equals get the same share.
---@field always boolean Draws whenever it is not paused, as something that no one works in must.

---Hints for the agent that chooses a building's site. One with `gathering` goes where it has most to gather, and any other on a node of square rings around an anchor building.
---@class Component.siting
---@field iterations integer How many rings there are.
---@field spacing integer The cells from one ring to the next, and from one node to the next.
---@field clearance integer So many cells around it must be free of buildings.
---@field outward number A node's chance is multiplied by this for each ring further out. Over 1, it keeps to the outskirts.
---@field likes { layer: string, curve: number[][] }[] Factors on a site's chance, or on its worth. A site with a factor of 0 is never chosen.

---A side in the game, with its own currency, stock and progress through the action tree.
---@class Def.faction
---@field name? string The name shown to players. A translation replaces it.
---@field description string Who they are, for players.

---A way to start a game. Its components, such as `map`, set up the mechanisms.
---@class Def.scenario
---@field name? string The name shown to players. A translation replaces it.
---@field description string What it is about, for players.
---@field default boolean Without `--scenario`, the last scenario with this set is played, else the first defined.
---@field day integer The length of a day, in ticks or seconds. It gives every `"3h"` and `"2d"` its meaning.
---@field start_hour integer The hour of the first day at which the game begins.
---@field factions string[] The sides. The player has the first. With none, the player has a nameless one.
---@field start Hooks Runs for the player when the game begins, before the `start` event.
---@field victory Hooks The player wins when these hold. They are tested once a second; with none, the game cannot be won.
---@field defeat Hooks The player loses when these hold.
---@field map? Component.map
---@field side_view? Component.side_view

---How something looks. Its front faces south, towards +z.
---@class Def.model
---@field name? string The name shown to players. A translation replaces it.
---@field parts { shape: "box"|"cylinder"|"cone"|"roof"|"sphere", size: number[], at: number[], turn: number[], color: string }[] The solids that it is made of.

---What the surface of a cell is.
---@class Def.ground
---@field name? string The name shown to players. A translation replaces it.
---@field color string Its colour.
---@field cost integer How many times as long it takes to cross as the fastest ground. Nothing can cross ground of cost 0.
---@field buildable boolean Whether anything can be placed on it.

---A number from 0 to 65535 in each cell of the map, such as smoke, open area or the depth of water. It starts at 0.
---@class Def.layer
---@field name? string The name shown to players. A translation replaces it.
---@field rule "spread"|"flow"|"stamp"|"distance"|"formula" `spread`: sources and scripts add to it, and it spreads and fades. `flow`: they add to it, and it flows downhill, as a depth of which 1024 is one cell. `stamp`: the sum of a stamp around each source. `distance`: tenths of a cell to the nearest obstacle. `formula`: worked out from other layers.
---@field resolution "fine"|"full"|"half"|"quarter" Its cells along each side of a building cell: 2 (`fine`), 1, a half or a quarter.
---@field every? integer How often its rule is applied. By default every tick for `flow`, else every second.
---@field spread? number For `spread`: the share of each cell that moves to its four neighbours each time.
---@field fade? number For `spread`: the share that is lost each time. Cells also round down, so whatever spreads is gone in the end.
---@field opposes? string[] For `flow`: fluids of the same resolution that it cancels, unit for unit. It need be said on one side only.
---@field radius? number For `stamp`: how far each reaches, in building cells; at most 32 of the layer's own.
---@field falloff? "none"|"linear"|"smooth" For `stamp`: how each weakens towards its rim. By default `linear`.
---@field grounds? string[] For `distance`: measures to these grounds, and not to obstacles.
---@field terms? { layer?: string, curve?: number[][], times: number }[] For `formula`: what it is made of.
---@field combine? "sum"|"product"|"min"|"max" For `formula`: how the terms are put together. By default `sum`.
---@field color string The colour of its overlay, and of a fluid.
---@field full integer The value at which the overlay is at full strength, and a fluid at its darkest.
---@field border? { level: integer, model: string } Marks on the map where it crosses a level.

---A named factor, such as sunlight, good soil or a supply of power. For an object it has the value that was set for that object, else for its faction, else for the world, else `value`; and that is multiplied by the factors below.
---@class Def.multiplier
---@field name? string The name shown to players. A translation replaces it.
---@field description? string What it is, for players.
---@field affects "rate"|"yield" How fast work goes, or how much comes of it.
---@field value number Its value until one is set.
---@field place? { layer: string, curve: number[][] } A factor from a layer, at the object's middle.
---@field need? { need: string, curve: number[][] } A factor from a need, for a unit that has it.
---@field durability? number[][] A factor from the share of its `durability` that an object has left, as pairs of the two.

---A way of getting about, such as on wheels. A fine cell's cost is the product of its ground's, its slowness and each of `costs`, rounded to a whole number from 1 to 255. Paths take the least sum.
---@class Def.movement
---@field name? string The name shown to players. A translation replaces it.
---@field grounds table<string, integer> In place of these grounds' own costs. It cannot enter one of cost 0.
---@field slow integer Multiplies the slowness of slow cells. With 0 it cannot enter them.
---@field costs { layer: string, curve: number[][] }[] What it shuns. These steer its paths, and do not change its speed. It cannot enter a cell with a factor of 0.

---What a cell of a side view can be made of.
---@class Def.material
---@field name? string The name shown to players. A translation replaces it.
---@field state "solid"|"powder"|"liquid"|"gas" A solid stays put, and a powder falls and piles up. A liquid or a gas levels out if it is denser than the scenario's air, and else rises and wanders.
---@field density? number The denser of two sinks, unless both are powders. By default 1 for a gas, 1000 for a liquid and 1600 for a powder. Of two that are equal, the later id sinks.
---@field color string Its colour.

---A change of two cells of material that touch side to side, or of one by itself.
---@class Def.reaction
---@field name? string The name shown to players. A translation replaces it.
---@field from string[] What the one or two cells hold.
---@field into string[] What each of them then holds.
---@field time integer How long it takes on average. By default it happens as soon as it can.

---A rigid shape in a side view, such as a ship. It does not turn, and it stays one body if damage splits it.
---@class Def.body
---@field name? string The name shown to players. A translation replaces it.
---@field description? string What it is, for players.
---@field shape string[] Its rows from the top, with a letter for each cell and `.` or a space for none; at most 128 each way.
---@field colors table<string, string> The colour of each letter.
---@field gravity number How much faster it falls each second, in cells a second.
---@field rests_on_powder boolean Powders stop it, as solids do. Otherwise it pushes them aside.
---@field worn_by table<string, integer> How long on average one of its cells lasts while each of these touches it.
---@field debris? string What its lost cells turn into. By default the air.

---A thing that can be counted, carried and stored.
---@class Def.item
---@field name? string The name shown to players. A translation replaces it.
---@field description? string What it is, for players.
---@field stack integer How many fit one slot of an inventory.
---@field tags string[] Words by which patches and scripts can pick out groups of items.
---@field keep? integer People gather and make it until the stock holds this many. One stack, if left out. A faction can set its own.
---@field color? string The colour that stands for it.
---@field worth number What one counts for, to scripts that barter or reckon wealth.
---@field rots? { after: integer, into?: string } How it spoils, in a building or in reserve. The rate of a building's `inventory` speeds that.
---@field emits table<string, number> What each one in a store adds to each layer, as an `emission` does.

---Items that come out together, each by its own chance.
---@class Def.drop_table
---@field name? string The name shown to players. A translation replaces it.
---@field drops { item: string, min: integer, max?: integer, chance: number }[] Each is rolled by itself. An item may be listed more than once.

---A step in a faction's tree of research, policies or projects. Several can be under way at once.
---@class Def.action
---@field name? string The name shown to players. A translation replaces it.
---@field description? string What it is, for players.
---@field price integer|table<string, integer> Currency, or a table of items from the stock. It is paid at the start.
---@field length integer Started in tick t, it completes in tick t + length.
---@field prereq Hooks What must hold for it to start.
---@field complete Hooks What happens when it completes.
---@field repeatable boolean Whether it can be started again once it has completed.
---@field factions string[] The only factions that can start it. Any, if left empty.

---A person, an animal or a vehicle.
---@class Def.unit
---@field name? string The name shown to players. A translation replaces it.
---@field description? string What it is, for players.
---@field speed number Cells a second, on ground of cost 1.
---@field movement? string Where it can go, and what it shuns. Without one, it goes by the grounds' own costs.
---@field model? string How it looks.
---@field emission? Component.emission
---@field rates? Component.rates
---@field needs? Component.needs
---@field resident? Component.resident
---@field worker? Component.worker
---@field durability? Component.durability
---@field weapon? Component.weapon
---@field source? Component.source

---Something that a unit must keep up, such as food, rest or health. Its level is from 0 to 1, and starts at 1.
---@class Def.need
---@field name? string The name shown to players. A translation replaces it.
---@field description? string What it is, for players.
---@field daily number How much it changes in a day; -1 empties it.
---@field multipliers string[] These multiply that.
---@field causes? table<string, { layer?: string, need?: string, multiplier?: string, curve: number[][] }> Further changes in a day, each under a name by which patches and panels know it.
---@field empty Hooks Runs for the unit, as `ctx.entity`, when the level falls to 0, and again and again while it stays there.
---@field every integer The time between two runs of those. It is rounded up to whole seconds.

---One sort of thing that a unit can be set to do.
---@class Def.job
---@field name? string The name shown to players. A translation replaces it.
---@field at? string The component whose objects it is done at. A `visit` is at any of a building or a resource, or with none where the unit stands; one at `housing` is to the unit's own home.
---@field task "work"|"haul"|"visit"|"attack" `work` at a place, `haul` goods to and from it, `visit` it as the job's `visit` says, or `attack` an enemy's building or unit with the unit's `weapon`.
---@field hours? integer[] The first hour of the day in which a unit takes it, and the first in which it no longer does.
---@field within? number A unit goes no further for it than so many cells.
---@field whose? "own"|"enemy" Whose objects a visit is to: the faction's `own` and no one's, or an `enemy`'s.
---@field visit? Component.visit

---Something that stands on the map and belongs to no one.
---@class Def.resource
---@field name? string The name shown to players. A translation replaces it.
---@field description? string What it is, for players.
---@field size integer[] Its cells from west to east, and from north to south.
---@field model? string How it looks.
---@field footprint? Component.footprint
---@field emission? Component.emission
---@field rates? Component.rates
---@field portal? Component.portal
---@field source? Component.source

---Something that a faction puts up on the map.
---@class Def.building
---@field name? string The name shown to players. A translation replaces it.
---@field description? string What it is, for players.
---@field size integer[] Its cells from west to east, and from north to south. Unless its `footprint` says otherwise, half a cell each way is left as a lane.
---@field model? string How it looks.
---@field tags string[] Words by which patches and scripts can pick out groups of buildings.
---@field max_slope integer The most that the ground under it may rise, in eighths of a cell.
---@field prereq Hooks What must hold for it to be placed.
---@field placement Hooks What must hold of its site, which `game.site` tells the conditions.
---@field complete Hooks What happens when it is finished.
---@field construction { cost: table<string, integer>, work: integer, workers: integer } What it takes to build. Every building has this component.
---@field footprint? Component.footprint
---@field emission? Component.emission
---@field rates? Component.rates
---@field portal? Component.portal
---@field inventory? Component.inventory
---@field storage? Component.storage
---@field housing? Component.housing
---@field durability? Component.durability
---@field weapon? Component.weapon
---@field gathering? Component.gathering
---@field production? Component.production
---@field farm? Component.farm
---@field pasture? Component.pasture
---@field burner? Component.burner
---@field pole? Component.pole
---@field generator? Component.generator
---@field battery? Component.battery
---@field consumer? Component.consumer
---@field siting? Component.siting

---Work that turns some items into others.
---@class Def.recipe
---@field name? string The name shown to players. A translation replaces it.
---@field inputs table<string, integer> Items used per batch, such as `{ "base:log" = 2 }`.
---@field outputs table<string, integer> Items made per batch.
---@field length integer How long one worker spends on a batch.
---@field by_hand boolean Lets it be ordered without a building, by the command `craft`.
---@field prereq Hooks What must hold for a batch to begin. `ctx.entity` is the building.
---@field complete Hooks What happens as a batch finishes.

---A new game begins, at tick 0, or this mod's script joins a game for the first time. Set up `storage` here.
---@class Event.start

---A tick is ending.
---@class Event.tick
---@field tick integer 1 for the first.

---A hot reload has taken effect.
---@class Event.reload

---A load or a reload has changed which mods are enabled, or their versions.
---@class Event.mods_changed
---@field added string[] The ids of the mods that joined.
---@field removed string[] The ids of the mods that left.
---@field updated string[] The ids of the mods whose version changed.

---The player has won or lost. The game goes on.
---@class Event.game_ended
---@field won boolean True for a victory.

---A body has run into something, and has lost its speed that way.
---@class Event.body_blocked
---@field entity Entity The body.
---@field x number The speed that it lost from left to right.
---@field y number The speed that it lost downward.

---A body has no cell left. It is removed once the handlers have run.
---@class Event.body_destroyed
---@field entity Entity The body.

---A faction has completed an action, and its effects have run.
---@class Event.action_completed
---@field faction Faction Who completed it.
---@field action string What they completed.

---A unit that a script sent somewhere has arrived, or has no way left.
---@class Event.walk_ended
---@field entity Entity The unit.
---@field arrived boolean False if it was cut off.

---A unit has finished a job whose `task` is `visit`, and its `complete` effects have run.
---@class Event.visit_completed
---@field entity Entity The unit.
---@field job string The job.
---@field place? Entity Where it was, if the job has an `at`.

---Something has taken damage. If that destroys it, it is removed once the handlers have run.
---@class Event.harmed
---@field entity Entity What has taken it.
---@field by? Entity Whose weapon dealt it, if one did.
---@field points number How much.

---A building has been finished, and its `complete` effects have run.
---@class Event.building_completed
---@field entity Entity The building.

---A building has been placed, and may be waiting to be built.
---@class Event.building_placed
---@field entity Entity The building.

---A batch is finished, and the recipe's `complete` effects have run.
---@class Event.recipe_completed
---@field entity Entity The building, or the unit that made it by hand.
---@field recipe string What it made.

---A number that no other object of this game ever has.
---
---Use it anywhere.
---@return integer
function Object:id() end

---False once it is removed, and while it is parked.
---
---Use it in handlers, hooks and panels.
---@return boolean
function Object:exists() end

---The full id of the definition that it was made from.
---
---Use it in handlers, hooks and panels.
---@return string
function Entity:definition() end

---The kind of its definition, such as `building`.
---
---Use it in handlers, hooks and panels.
---@return string
function Entity:kind() end

---The faction that it belongs to.
---
---Use it in handlers, hooks and panels.
---@return Faction?
function Entity:owner() end

---Removes it for good.
---
---Use it in handlers, effects and commands.
function Entity:remove() end

---The entities that pass a filter, oldest first.
---
---Use it in handlers, hooks and panels.
---@param filter? { kind?: string, definition?: string, component?: string, owner?: Faction }
---@return Entity[]
function game.entities(filter) end

---How many pass a filter. It is as quick for many as for few.
---
---Use it in handlers, hooks and panels.
---@param filter? { kind?: string, definition?: string, component?: string, owner?: Faction }
---@return integer
function game.count(filter) end

---The current tick. A new game starts at 0.
---
---Use it in handlers, hooks and panels.
---@return integer
function game.tick() end

---The day and the time of day.
---
---Use it in handlers, hooks and panels.
---@return { day: integer, hour: integer, minute: integer }
function game.calendar() end

---A duration such as `"3h"`, in ticks.
---
---Use it in handlers, hooks and panels.
---@param duration Duration
---@return integer
function game.ticks(duration) end

---The player's faction.
---
---Use it in handlers, hooks and panels.
---@return Faction
function game.player() end

---Every faction, in the scenario's order.
---
---Use it in handlers, hooks and panels.
---@return Faction[]
function game.factions() end

---The id of its `faction` definition, if it has one.
---
---Use it in handlers, hooks and panels.
---@return string?
function Faction:identity() end

---Registers a condition. It may return `false, reason, args`, where the reason is as `game.text` takes it. It counts as false if it fails, and may not change the game. The options may be left out.
---
---Use it at the top level of main.lua.
---@param name string
---@param options FunctionOptions|Condition
---@param body? Condition
function game.condition(name, options, body) end

---Registers an effect. The options may be left out.
---
---Use it at the top level of main.lua.
---@param name string
---@param options FunctionOptions|Effect
---@param body? Effect
function game.effect(name, options, body) end

---Registers a command that panels can send. It refuses by returning `false, reason`. The options may be left out.
---
---Use it at the top level of main.lua.
---@param name string
---@param options FunctionOptions|Command
---@param body? Command
function game.command(name, options, body) end

---Wraps a registered function, the engine's or any mod's. Overrides stack in load order.
---
---Use it at the top level of main.lua.
---@param what "condition"|"effect"|"command"
---@param id string
---@param body Override
function game.override(what, id, body) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "start"
---@param handler fun(event: Event.start)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "tick"
---@param handler fun(event: Event.tick)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "reload"
---@param handler fun(event: Event.reload)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "mods_changed"
---@param handler fun(event: Event.mods_changed)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "game_ended"
---@param handler fun(event: Event.game_ended)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "body_blocked"
---@param handler fun(event: Event.body_blocked)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "body_destroyed"
---@param handler fun(event: Event.body_destroyed)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "action_completed"
---@param handler fun(event: Event.action_completed)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "walk_ended"
---@param handler fun(event: Event.walk_ended)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "visit_completed"
---@param handler fun(event: Event.visit_completed)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "harmed"
---@param handler fun(event: Event.harmed)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "building_completed"
---@param handler fun(event: Event.building_completed)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "building_placed"
---@param handler fun(event: Event.building_placed)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event "recipe_completed"
---@param handler fun(event: Event.recipe_completed)
function game.on(event, handler) end

---Handles an event. Handlers run in load order.
---
---Use it at the top level of main.lua.
---@param event string
---@param handler fun(event: any)
function game.on(event, handler) end

---Runs on ticks divisible by the duration.
---
---Use it at the top level of main.lua.
---@param duration Duration
---@param handler fun()
function game.every(duration, handler) end

---Whether a list of conditions holds, or else why not. `ctx` defaults to the running hook's, else the player's.
---
---Use it in handlers, hooks and panels.
---@param conditions Hooks|table<string, any>
---@param ctx? { faction: Faction?, entity: Entity? }
---@return boolean
---@return string?
function game.holds(conditions, ctx) end

---Runs a list of effects, with the same default `ctx`.
---
---Use it in handlers, effects and commands.
---@param effects Hooks|table<string, any>
---@param ctx? { faction: Faction?, entity: Entity? }
function game.apply(effects, ctx) end

---Performs a command at once, as a player would.
---
---Use it in handlers, effects and commands.
---@param command string
---@param arg? any
---@param ctx? { faction: Faction?, entity: Entity? }
---@return boolean
---@return string?
function game.send(command, arg, ctx) end

---Raises the event `MOD:name` at once. Each handler gets a copy of `data`.
---
---Use it in handlers, effects and commands.
---@param name string
---@param data? any
function game.emit(name, data) end

---Offers a table to other mods. Its functions run as this mod.
---
---Use it at the top level of main.lua.
---@param interface table
function game.export(interface) end

---A copy of what a mod exports, or nil if it is an optional dependency that is not enabled. A panel can import its own mod too, and call what only reads.
---
---Use it anywhere.
---@param mod string
---@return any
function game.import(mod) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "faction"
---@param id string
---@return Def.faction?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "scenario"
---@param id string
---@return Def.scenario?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "model"
---@param id string
---@return Def.model?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "ground"
---@param id string
---@return Def.ground?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "layer"
---@param id string
---@return Def.layer?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "multiplier"
---@param id string
---@return Def.multiplier?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "movement"
---@param id string
---@return Def.movement?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "material"
---@param id string
---@return Def.material?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "reaction"
---@param id string
---@return Def.reaction?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "body"
---@param id string
---@return Def.body?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "item"
---@param id string
---@return Def.item?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "drop_table"
---@param id string
---@return Def.drop_table?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "action"
---@param id string
---@return Def.action?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "unit"
---@param id string
---@return Def.unit?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "need"
---@param id string
---@return Def.need?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "job"
---@param id string
---@return Def.job?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "resource"
---@param id string
---@return Def.resource?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "building"
---@param id string
---@return Def.building?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind "recipe"
---@param id string
---@return Def.recipe?
function game.def(kind, id) end

---A read-only definition with full ids and durations in ticks, or nil. In content.lua it has the patches that come before this mod's own next one.
---
---Use it anywhere.
---@param kind string
---@param id string
---@return table<string, any>?
function game.def(kind, id) end

---All ids of a kind, sorted.
---
---Use it anywhere.
---@param kind string
---@return string[]
function game.defs(kind) end

---The value of one of this mod's settings.
---
---Use it anywhere.
---@param name string
---@return any
function game.setting(name) end

---Adds a definition, as `[KIND.NAME]` does.
---
---Use it in content.lua.
---@param kind string
---@param name string
---@param fields table
function content.define(kind, name, fields) end

---Adds a patch, as `[patch.KIND.ID]` does.
---
---Use it in content.lua.
---@param kind string
---@param id string
---@param operators table
function content.patch(kind, id, operators) end

---Runs a function after every content.lua. Its patches apply after all others.
---
---Use it in content.lua.
---@param body fun()
function content.finally(body) end

---Runs a named effect later, no sooner than the next tick, with the running hook's `ctx` or else the player's.
---
---Use it in handlers, effects and commands.
---@param duration Duration
---@param effect string
---@param arg? any
function game.after(duration, effect, arg) end

---The id of the scenario being played.
---
---Use it in handlers, hooks and panels.
---@return string?
function game.scenario() end

---How the game ended, if it has.
---
---Use it in handlers, hooks and panels.
---@return "won"|"lost"|nil
function game.outcome() end

---A component of its definition, or nil.
---
---Use it in handlers, hooks and panels.
---@param name string
---@return table<string, any>?
function Entity:component(name) end

---A copy of the state of one of a mod's components.
---
---Use it in handlers, hooks and panels.
---@param component string
---@return table<string, any>
function Entity:state(component) end

---Changes some fields of that state. `false` clears one that is not a boolean.
---
---Use it in handlers, effects and commands.
---@param component string
---@param fields table<string, any>
function Entity:set_state(component, fields) end

---The Fluent message `text-KEY`, or else the key itself. An argument such as `{ item = id }` is shown as that definition's name. It is in the player's language in a panel, and in English elsewhere.
---
---Use it in handlers, hooks and panels.
---@param key string
---@param args? table<string, any>
---@return string
function game.text(key, args) end

---A definition's name, or another of its text fields, translated as by `game.text`.
---
---Use it in handlers, hooks and panels.
---@param kind string
---@param id string
---@param field? string
---@return string
function game.name(kind, id, field) end

---Shows the player a text, as `game.text` takes it.
---
---Use it in handlers, effects and commands.
---@param key string
---@param args? table<string, any>
function game.notify(key, args) end

---Adds a test, which gets a fresh game. The options may be left out. A file with no cases is one test.
---
---Use it in tests.
---@param name string
---@param options { scenario?: string, seed?: integer }|fun()
---@param body fun()?
function test.case(name, options, body) end

---Runs the game for so long.
---
---Use it in tests.
---@param duration Duration
function test.advance(duration) end

---Runs the game until a function that only reads returns true, and gives the ticks that took. It fails at the limit.
---
---Use it in tests.
---@param limit Duration
---@param is_done fun(): any
---@return integer
function test.advance_until(limit, is_done) end

---Fails unless two values are equal. Tables are compared by their contents.
---
---Use it in tests.
---@param actual? any
---@param expected? any
---@param about? string
function test.equal(actual, expected, about) end

---Fails unless two numbers are that close.
---
---Use it in tests.
---@param actual number
---@param expected number
---@param tolerance number
function test.near(actual, expected, tolerance) end

---Fails unless a function raises an error, with the text in it if one is given.
---
---Use it in tests.
---@param body fun()
---@param text? string
function test.fails(body, text) end

---Registers a panel, or with another mod's full id replaces that. `body` runs for each frame and returns what the panel shows, or nil to hide it.
---
---Use it at the top level of ui.lua.
---@param name string
---@param options { title?: string, anchor?: "top"|"left"|"right"|"bottom"|"center"|"floating" }
---@param body fun(): Widget?
function ui.panel(name, options, body) end

---Text.
---
---Use it in a panel or a button's handler.
---@param text string|number
---@param options? { style?: "normal"|"heading"|"strong"|"weak"|"good"|"bad", tip?: string }
---@return Widget
function ui.label(text, options) end

---Text to click.
---
---Use it in a panel or a button's handler.
---@param text string|number
---@param on_press fun()
---@param options? { disabled?: boolean, selected?: boolean, tip?: string }
---@return Widget
function ui.button(text, on_press, options) end

---A bar filled from 0 to 1. The styles `good` and `bad` colour it.
---
---Use it in a panel or a button's handler.
---@param fraction number
---@param text? string|number
---@param options? { style?: "normal"|"heading"|"strong"|"weak"|"good"|"bad", tip?: string }
---@return Widget
function ui.progress(fraction, text, options) end

---A small square of colour.
---
---Use it in a panel or a button's handler.
---@param color string
---@return Widget
function ui.swatch(color) end

---A line between widgets.
---
---Use it in a panel or a button's handler.
---@return Widget
function ui.separator() end

---Widgets from left to right. `false` leaves one out.
---
---Use it in a panel or a button's handler.
---@param widgets (Widget|false)[]
---@return Widget
function ui.row(widgets) end

---Widgets from top to bottom.
---
---Use it in a panel or a button's handler.
---@param widgets (Widget|false)[]
---@return Widget
function ui.column(widgets) end

---Widgets in aligned columns.
---
---Use it in a panel or a button's handler.
---@param columns integer
---@param widgets (Widget|false)[]
---@return Widget
function ui.grid(columns, widgets) end

---Boxes joined by lines, each to the right of those that it comes after.
---
---Use it in a panel or a button's handler.
---@param boxes { id: string, after: string[]?, content: Widget }[]
---@return Widget
function ui.graph(boxes) end

---Sends a command for the player. A refusal is shown as a notice.
---
---Use it in a button's handler.
---@param command string
---@param arg? any
function ui.send(command, arg) end

---Makes each click in the world send a command, with `x`, `y` and `rotation` added to `arg`. With no command, puts the tool down.
---
---Use it in a button's handler.
---@param command? string
---@param arg? table
function ui.set_tool(command, arg) end

---The full id of the tool's command, and its argument; nil with no tool.
---
---Use it in a panel or a button's handler.
---@return string?
---@return any
function ui.tool() end

---The entity that the player has clicked.
---
---Use it in a panel or a button's handler.
---@return Entity?
function ui.selected() end

---Selects an entity and brings the camera to it, or selects none.
---
---Use it in a button's handler.
---@param entity? Entity
function ui.select(entity) end

---How many times faster than normal the game runs; 0 while paused.
---
---Use it in a panel or a button's handler.
---@return integer
function ui.speed() end

---Sets that speed, up to 64.
---
---Use it in a button's handler.
---@param speed integer
function ui.set_speed(speed) end

---The full id of the layer that tints the ground.
---
---Use it in a panel or a button's handler.
---@return string?
function ui.overlay() end

---Tints the ground by a layer, or by none.
---
---Use it in a button's handler.
---@param layer? string
function ui.set_overlay(layer) end

---Writes the quick save.
---
---Use it in a button's handler.
function ui.save() end

---Loads the quick save.
---
---Use it in a button's handler.
function ui.load() end

---The map's cells from west to east, and from north to south.
---
---Use it in handlers, hooks and panels.
---@return integer
---@return integer
function game.map_size() end

---The height at a cell's north-west corner, in eighths of a cell.
---
---Use it in handlers, hooks and panels.
---@param x number
---@param y number
---@return integer
function game.height(x, y) end

---Sets the height at a cell's north-west corner. `x` and `y` go up to the map's size.
---
---Use it in handlers, effects and commands.
---@param x number
---@param y number
---@param height integer
function game.set_height(x, y, height) end

---The id of the ground at a point; nil where it is bare.
---
---Use it in handlers, hooks and panels.
---@param x number
---@param y number
---@return string?
function game.ground(x, y) end

---Changes the ground at a point.
---
---Use it in handlers, effects and commands.
---@param x number
---@param y number
---@param ground string
function game.set_ground(x, y, ground) end

---Levels every cell of a region, or of the map, at a height.
---
---Use it in handlers, effects and commands.
---@param height integer
---@param region? { x: number, y: number, width?: number, height?: number, radius?: number }
function game.fill_height(height, region) end

---Changes the ground in a region, or everywhere.
---
---Use it in handlers, effects and commands.
---@param ground string
---@param region? { x: number, y: number, width?: number, height?: number, radius?: number }
function game.fill_ground(ground, region) end

---Sets the point that the camera starts on.
---
---Use it in handlers, effects and commands.
---@param x number
---@param y number
function game.set_home(x, y) end

---Smooth noise from -1 to 1, with features about 1 apart.
---
---Use it anywhere.
---@param x number
---@param y number
---@param seed integer
---@return number
function game.noise(x, y, seed) end

---What is placed at a point; of several, the newest.
---
---Use it in handlers, hooks and panels.
---@param x number
---@param y number
---@return Entity?
function game.entity_at(x, y) end

---All that is placed on any cell of a region, oldest first.
---
---Use it in handlers, hooks and panels.
---@param region { x: number, y: number, width?: number, height?: number, radius?: number }
---@return Entity[]
function game.entities_in(region) end

---The strongest mark that footprints put on the fine cell at a point.
---
---Use it in handlers, hooks and panels.
---@param x number
---@param y number
---@return "free"|"slow"|"clear"|"door"|"wall"|"solid"
function game.mark(x, y) end

---Its quarter turns, if it is placed. Each brings the south side to the east.
---
---Use it in handlers, hooks and panels.
---@return integer?
function Entity:rotation() end

---A layer's value at a point.
---
---Use it in handlers, hooks and panels.
---@param layer string
---@param x number
---@param y number
---@return integer
function game.layer(layer, x, y) end

---Sets a layer's value at a point, within 0 and 65535.
---
---Use it in handlers, effects and commands.
---@param layer string
---@param x number
---@param y number
---@param value number
function game.set_layer(layer, x, y, value) end

---Adds to a layer at a point, or takes from it, within 0 and 65535.
---
---Use it in handlers, effects and commands.
---@param layer string
---@param x number
---@param y number
---@param amount number
function game.add_to_layer(layer, x, y, amount) end

---Sets a layer in a region, or everywhere.
---
---Use it in handlers, effects and commands.
---@param layer string
---@param value number
---@param region? { x: number, y: number, width?: number, height?: number, radius?: number }
function game.fill_layer(layer, value, region) end

---Adds an amount to a layer in the middle of a region, and by default less and less towards its rim.
---
---Use it in handlers, effects and commands.
---@param layer string
---@param amount number
---@param region { x: number, y: number, width?: number, height?: number, radius?: number }
---@param falloff? "none"|"linear"|"smooth"
function game.stamp_layer(layer, amount, region, falloff) end

---The sum of a layer's cells in a region or everywhere, and how many they are.
---
---Use it in handlers, hooks and panels.
---@param layer string
---@param region? { x: number, y: number, width?: number, height?: number, radius?: number }
---@return integer
---@return integer
function game.sum_layer(layer, region) end

---The middle of a layer's highest cell in a region, with the value. Of equals, the one nearest the region's middle.
---
---Use it in handlers, hooks and panels.
---@param layer string
---@param region? { x: number, y: number, width?: number, height?: number, radius?: number }
---@param wanted? { lowest?: boolean, open?: boolean, vacant?: boolean }
---@return { x: number, y: number, value: integer }?
function game.best_cell(layer, region, wanted) end

---A multiplier's value for the world.
---
---Use it in handlers, hooks and panels.
---@param multiplier string
---@return number
function game.multiplier(multiplier) end

---Sets a multiplier for the world. Nil takes that back.
---
---Use it in handlers, effects and commands.
---@param multiplier string
---@param value? number
function game.set_multiplier(multiplier, value) end

---Sets one of an entity's multipliers, or any for all that a faction owns. Nil takes that back.
---
---Use it in handlers, effects and commands.
---@param multiplier string
---@param value? number
function Object:set_multiplier(multiplier, value) end

---Each multiplier of each of its components, with its value now.
---
---Use it in handlers, hooks and panels.
---@return { component: string, multiplier: string, value: number }[]
function Entity:multipliers() end

---The products of a component's multipliers: its rate, and its yield.
---
---Use it in handlers, hooks and panels.
---@param component string
---@return number
---@return number
function Entity:rate(component) end

---Whether a portal is open.
---
---Use it in handlers, hooks and panels.
---@return boolean
function Entity:is_open() end

---Opens or closes a portal.
---
---Use it in handlers, effects and commands.
---@param open boolean
function Entity:set_open(open) end

---Lets a faction through a private portal, or no longer.
---
---Use it in handlers, effects and commands.
---@param faction Faction
---@param admitted boolean
function Entity:admit(faction, admitted) end

---Links two portals both ways, in place of their links. With nil, unlinks one.
---
---Use it in handlers, effects and commands.
---@param other? Entity
function Entity:link(other) end

---The portal that this one is linked to.
---
---Use it in handlers, hooks and panels.
---@return Entity?
function Entity:linked() end

---Whether there is a path, without a search.
---
---Use it in handlers, hooks and panels.
---@param from Place
---@param to Place
---@param options? { movement?: string, faction?: Faction, exact?: boolean }
---@return boolean
function game.connects(from, to, options) end

---A path as its turning points, or nil if there is none.
---
---Use it in handlers, hooks and panels.
---@param from Place
---@param to Place
---@param options? { movement?: string, faction?: Faction, exact?: boolean }
---@return { points: { x: number, y: number, jump?: boolean }[], length: number, cost: number, goal: integer }?
function game.path(from, to, options) end

---A path to the nearest of many goals.
---
---Use it in handlers, hooks and panels.
---@param from Place
---@param goals Place[]
---@param options? { movement?: string, faction?: Faction, exact?: boolean }
---@return { points: { x: number, y: number, jump?: boolean }[], length: number, cost: number, goal: integer }?
function game.path_to_nearest(from, goals, options) end

---For each of many starts, a path to the nearest goal, or false. They are found on all threads, or with `exact` by one shared search.
---
---Use it in handlers, hooks and panels.
---@param starts Place[]
---@param goals Place[]
---@param options? { movement?: string, faction?: Faction, exact?: boolean }
---@return ({ points: { x: number, y: number, jump?: boolean }[], length: number, cost: number, goal: integer }|boolean)[]
function game.paths(starts, goals, options) end

---The cost of the fine cell at a point; 0 if it cannot be entered.
---
---Use it in handlers, hooks and panels.
---@param x number
---@param y number
---@param options? { movement?: string, faction?: Faction, exact?: boolean }
---@return integer
function game.walking_cost(x, y, options) end

---Makes a body with its middle at a point, or gives nil if there is no room.
---
---Use it in handlers, effects and commands.
---@param body string
---@param x number
---@param y number
---@return Entity?
function Faction:spawn_body(body, x, y) end

---A body's speed to the right and downward, in cells a second.
---
---Use it in handlers, hooks and panels.
---@return number
---@return number
function Entity:velocity() end

---Sets a body's velocity, up to 240 each way.
---
---Use it in handlers, effects and commands.
---@param x number
---@param y number
function Entity:set_velocity(x, y) end

---How many cells a body still has.
---
---Use it in handlers, hooks and panels.
---@return integer
function Entity:cells_left() end

---Takes away a body's cells in a region, and gives how many.
---
---Use it in handlers, effects and commands.
---@param region { x: number, y: number, width?: number, height?: number, radius?: number }
---@return integer
function Entity:damage(region) end

---The bodies that have a cell in a region, oldest first.
---
---Use it in handlers, hooks and panels.
---@param region { x: number, y: number, width?: number, height?: number, radius?: number }
---@return Entity[]
function game.bodies_in(region) end

---The side view's cells from left to right, and from top to bottom.
---
---Use it in handlers, hooks and panels.
---@return integer
---@return integer
function game.side_view_size() end

---The id of the material at a point of the side view; nil in a body, or if it is parked.
---
---Use it in handlers, hooks and panels.
---@param x number
---@param y number
---@return string?
function game.material(x, y) end

---Changes the material at a point, unless a body is there.
---
---Use it in handlers, effects and commands.
---@param x number
---@param y number
---@param material string
function game.set_material(x, y, material) end

---Puts a material in a region or everywhere, in place of all others or `only` of one. Gives how many cells it changed.
---
---Use it in handlers, effects and commands.
---@param material string
---@param region? { x: number, y: number, width?: number, height?: number, radius?: number }
---@param only? string
---@return integer
function game.fill_material(material, region, only) end

---The cells of each material in a region, or everywhere.
---
---Use it in handlers, hooks and panels.
---@param region? { x: number, y: number, width?: number, height?: number, radius?: number }
---@return table<string, integer>
function game.count_materials(region) end

---The cell of a material that is nearest to a region's middle, within the region.
---
---Use it in handlers, hooks and panels.
---@param material string
---@param region { x: number, y: number, width?: number, height?: number, radius?: number }
---@return { x: number, y: number }?
function game.nearest_material(material, region) end

---Where its middle is, as `x` and `y`.
---
---Use it in handlers, hooks and panels.
---@return number
---@return number
function Entity:position() end

---The nearest other entity that passes a filter, in a straight line from middle to middle.
---
---Use it in handlers, hooks and panels.
---@param from Place
---@param filter { kind?: string, definition?: string, component?: string, owner?: Faction }
---@param radius? number
---@return Entity?
function game.nearest(from, filter, radius) end

---How much it has.
---
---Use it in handlers, hooks and panels.
---@return integer
function Faction:currency() end

---Gives it some, or takes some away.
---
---Use it in handlers, effects and commands.
---@param amount integer
function Faction:add_currency(amount) end

---What its storage holds, by item.
---
---Use it in handlers, hooks and panels.
---@return table<string, integer>
function Faction:stock() end

---How many of an item its stock holds.
---
---Use it in handlers, hooks and panels.
---@param item string
---@return integer
function Faction:count(item) end

---Adds items to what an entity holds, whatever room it has, or to a faction's stock.
---
---Use it in handlers, effects and commands.
---@param items table<string, integer>
function Object:give(items) end

---Takes all of these from an entity or a faction's stock, or none.
---
---Use it in handlers, effects and commands.
---@param items table<string, integer>
---@return boolean
---@return string?
function Object:take(items) end

---What it holds or carries, by item.
---
---Use it in handlers, hooks and panels.
---@return table<string, integer>
function Entity:items() end

---Adds items to the player's stock.
---
---Use it in tests.
---@param items table<string, integer>
function test.give(items) end

---How many of an item its people gather and make before they stop.
---
---Use it in handlers, hooks and panels.
---@param item string
---@return integer
function Faction:keeps(item) end

---Whether it is a store that takes an item.
---
---Use it in handlers, hooks and panels.
---@param item string
---@return boolean
function Entity:accepts(item) end

---One roll, by item, from this mod's random stream.
---
---Use it in handlers, effects and commands.
---@param drop_table string
---@return table<string, integer>
function game.roll(drop_table) end

---Pays for an action and starts it, or says why not.
---
---Use it in handlers, effects and commands.
---@param action string
---@return boolean
---@return string?
function Faction:start_action(action) end

---Whether it could, or else why not.
---
---Use it in handlers, hooks and panels.
---@param action string
---@return boolean
---@return string?
function Faction:can_start_action(action) end

---Whether it has completed an action.
---
---Use it in handlers, hooks and panels.
---@param action string
---@return boolean
function Faction:has_completed(action) end

---How far it is with an action.
---
---Use it in handlers, hooks and panels.
---@param action string
---@return { progress?: number, completions: integer, after: string[] }
function Faction:action(action) end

---Makes a unit, on the open ground nearest to a point.
---
---Use it in handlers, effects and commands.
---@param unit string
---@param x number
---@param y number
---@return Entity
function Faction:spawn_unit(unit, x, y) end

---Sends a unit to a place, or to `x` and `y`. Without a way there it gives false, and changes nothing.
---
---Use it in handlers, effects and commands.
---@param to Place|number
---@param y? number
---@return boolean
function Entity:walk_to(to, y) end

---Sends each of many units to the nearest goal, by one shared search. Gives those that have no way.
---
---Use it in handlers, effects and commands.
---@param units Entity[]
---@param goals Place[]
---@return Entity[]
function game.send_crowd(units, goals) end

---Makes a unit another sort of unit. It drops its job, and keeps all else that the new sort has a use for.
---
---Use it in handlers, effects and commands.
---@param unit string
function Entity:become(unit) end

---Whether a unit is on its way somewhere.
---
---Use it in handlers, hooks and panels.
---@return boolean
function Entity:is_walking() end

---Stops a unit where it is.
---
---Use it in handlers, effects and commands.
function Entity:stop() end

---How much each of a need's `causes` now changes its level in a day.
---
---Use it in handlers, hooks and panels.
---@param need string
---@return table<string, number>
function Entity:need_causes(need) end

---The level of each of its needs, from 0 to 1.
---
---Use it in handlers, hooks and panels.
---@return table<string, number>
function Entity:needs() end

---Sets one of a unit's levels, within 0 and 1.
---
---Use it in handlers, effects and commands.
---@param need string
---@param level number
function Entity:set_need(need, level) end

---Where a unit lives.
---
---Use it in handlers, hooks and panels.
---@return Entity?
function Entity:home() end

---How many live in it.
---
---Use it in handlers, hooks and panels.
---@return integer
function Entity:residents() end

---The beds in all its finished buildings.
---
---Use it in handlers, hooks and panels.
---@return integer
function Faction:beds() end

---Within a visit's `complete` effects, the unit that has made it.
---
---Use it in handlers, hooks and panels.
---@return Entity?
function game.visitor() end

---How early a unit or a faction takes a job, from 0 to 3.
---
---Use it in handlers, hooks and panels.
---@param job string
---@return integer
function Object:priority(job) end

---The id of the job that a unit is on; nil while it is idle or putting goods away.
---
---Use it in handlers, hooks and panels.
---@return string?
function Entity:job() end

---The jobs that a unit's needs call for, and that it has found no place for.
---
---Use it in handlers, hooks and panels.
---@return string[]
function Entity:unmet() end

---Why a unit could not take a job now, in words; nil if it could, or is on it.
---
---Use it in handlers, hooks and panels.
---@param job string
---@return string?
function Entity:why_not(job) end

---How many loads its units have carried to where they were wanted.
---
---Use it in handlers, hooks and panels.
---@return integer
function Faction:deliveries() end

---The points that it has left, and those that it has when whole.
---
---Use it in handlers, hooks and panels.
---@return number?
---@return number?
function Entity:durability() end

---Deals it damage, or with a negative number mends it.
---
---Use it in handlers, effects and commands.
---@param points number
function Entity:harm(points) end

---Makes two factions each other's enemies, or no longer.
---
---Use it in handlers, effects and commands.
---@param other Faction
---@param is_enemy boolean
function Faction:set_enemy(other, is_enemy) end

---Whether they are.
---
---Use it in handlers, hooks and panels.
---@param other Faction
---@return boolean
function Faction:is_enemy(other) end

---Puts a resource with its middle near a point, or gives nil and the reason.
---
---Use it in handlers, effects and commands.
---@param resource string
---@param x number
---@param y number
---@param rotation? integer
---@return Entity?
---@return string?
function game.place_resource(resource, x, y, rotation) end

---How many more times a source can be gathered; nil if there is no limit.
---
---Use it in handlers, hooks and panels.
---@return integer?
function Entity:uses_left() end

---Whether work at a building is stopped.
---
---Use it in handlers, hooks and panels.
---@return boolean
function Entity:is_paused() end

---How far a building is; nil once it is finished.
---
---Use it in handlers, hooks and panels.
---@return { progress: number, missing: table<string, integer> }?
function Entity:construction() end

---Marks out a building with its middle near a point, or gives nil and the reason.
---
---Use it in handlers, effects and commands.
---@param building string
---@param x number
---@param y number
---@param options? { rotation?: integer, finished?: boolean }
---@return Entity?
---@return string?
function Faction:place_building(building, x, y, options) end

---Puts up a finished building for the player, as near to a point as it can go; by default the map's middle.
---
---Use it in tests.
---@param building string
---@param x? number
---@param y? number
---@return Entity
function test.place(building, x, y) end

---Within a building's `placement` conditions, what would go where.
---
---Use it in handlers, hooks and panels.
---@return { building: string, x: number, y: number, rotation: integer }?
function game.site() end

---What a building is making; nil if it is unfinished or has no `production`.
---
---Use it in handlers, hooks and panels.
---@return { recipe?: string, progress: number, picked?: string, ordered?: integer, status: string }?
function Entity:production() end

---What it has ordered to be made by hand, oldest first.
---
---Use it in handlers, hooks and panels.
---@return { recipe: string, batches: integer, progress: number, status: string }[]
function Faction:crafts() end

---How a farm's crop stands; nil if it is unfinished or is none.
---
---Use it in handlers, hooks and panels.
---@return { stage: "sowing"|"growing"|"harvest", progress: number, status: string }?
function Entity:farm() end

---How a pasture's herd stands; nil if it is unfinished or is none.
---
---Use it in handlers, hooks and panels.
---@return { animals: integer, progress: number, status: string }?
function Entity:pasture() end

---The fuel that a burner has ready, by item.
---
---Use it in handlers, hooks and panels.
---@return table<string, integer>
function Entity:fuel() end

---How early a consumer is served in a shortage.
---
---Use it in handlers, hooks and panels.
---@return integer?
function Entity:power_priority() end

---The figures of the grid that serves a building; nil if none does.
---
---Use it in handlers, hooks and panels.
---@return { network: string, poles: integer, output: number, standby: number, demand: number, stored: number, capacity: number }?
function Entity:grid() end

---Has the agent choose a site for a building and mark it out, or gives nil and the reason.
---
---Use it in handlers, effects and commands.
---@param request { building: string, anchor?: Entity, iterations?: integer, spacing?: integer }
---@return Entity?
---@return string?
function Faction:request_building(request) end
