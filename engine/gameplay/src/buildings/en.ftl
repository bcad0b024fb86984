text-not_your_building = That is not one of your buildings
text-building_needed = Needs { $count } × { $building }
