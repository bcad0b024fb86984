text-not_its_recipe = That building cannot make: { $recipe }
text-no_recipes = It has no recipes
text-enough_in_stock = There is enough in stock
text-waiting_for = Waiting for: { $item }
text-output_full = It is full, and waits to be emptied
text-waiting_for_worker = Waiting for a worker
text-working = Working
text-paused = Paused
