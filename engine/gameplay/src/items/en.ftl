text-too_few = Needs { $count } × { $item }, and there are { $held }
