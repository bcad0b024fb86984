-- How the game ended. It goes on afterwards, so the news can be put away.

local windows = require("panels.windows")

local is_told, is_dismissed = false, false

ui.panel("ending", { anchor = "center" }, function()
  local outcome = game.outcome()
  if not outcome then
    is_told, is_dismissed = false, false
  elseif not is_told then
    is_told, windows.open = true, nil
  end
  if not outcome or is_dismissed or windows.open then
    return nil
  end
  local key = outcome == "lost" and "lost_" .. (storage.defeat or "empty") or outcome
  return ui.column({
    ui.label(game.text(key), { style = "heading" }),
    ui.label(game.text(key .. "_story")),
    ui.label(game.text("epitaph", { people = storage.peak or 0 }), { style = "weak" }),
    ui.button(game.text("close"), function()
      is_dismissed = true
    end),
  })
end)
