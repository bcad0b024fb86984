text-no_anchor = There is no building to plan around
text-no_free_site = There is no free site for it around: { $anchor }
text-nothing_to_gather = There is nothing for it to gather within reach
