text-action_needed = First complete: { $action }
text-action_not_started = First start: { $action }
text-action_running = Already under way
text-action_done = Already done
text-action_foreign = Not for this faction
