# What selene must know of the engine's globals. LuaLS checks their use against the generated types.
base: luau
globals:
  content:
    any: true
  game:
    any: true
  storage:
    any: true
    property: full-write
  test:
    any: true
  ui:
    any: true
  require:
    args:
      - type: string
