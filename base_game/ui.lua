-- The base game's panels, one a file. Another mod replaces one by registering its full id, such as "base:stock".

require("panels.status")
require("panels.weather")
require("panels.build")
require("panels.goal")
require("panels.inspect")
require("panels.stock")
require("panels.actions")
