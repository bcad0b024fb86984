-- The base game's panels, one topic a file. Another mod replaces one by registering its full id, such as "base:stock".
-- Panels at the same edge stack in this order, and so do the buttons of the windows.

require("panels.status")
require("panels.weather")
require("panels.warnings")
require("panels.build")
require("panels.inspect")
require("panels.goal")
require("panels.actions")
require("panels.stock")
require("panels.crafting")
require("panels.work")
require("panels.report")
require("panels.barter")
require("panels.ending")
