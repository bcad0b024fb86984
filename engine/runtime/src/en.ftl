text-condition_unmet = Requires { $condition }
text-condition_met = Ruled out by something already done
text-refused = That cannot be done now
text-nested_too_deep = Hooks are nested too deeply
text-reloaded = Reloaded in { $milliseconds } ms
text-reload_failed = The edit has errors. The game goes on as it was.
text-saved = Saved to { $file }
text-loaded = Loaded { $file }
