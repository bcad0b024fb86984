text-growing = Growing
text-grazing = Grazing
