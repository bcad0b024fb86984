text-too_poor = Costs { $price }, and there is only { $balance }
