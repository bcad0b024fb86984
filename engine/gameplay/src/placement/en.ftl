text-off_map = That is off the map
text-in_the_way = Blocked by: { $other }
text-bad_ground = Nothing can stand on: { $ground }
text-too_steep = The ground is too steep
