-- The rules of the base game, one topic a file. Each is a named function, so another mod can override it.

require("scripts.world")
require("scripts.weather")
require("scripts.nature")
require("scripts.people")
require("scripts.needs")
require("scripts.daily")
