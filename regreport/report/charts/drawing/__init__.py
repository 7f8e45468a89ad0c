"""How a chart is drawn. Only this package imports matplotlib."""
