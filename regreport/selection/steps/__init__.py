"""The steps towards the reported model. Each takes a model, and gives a revision of it or none."""
