"""The drawing of charts. Only this package imports matplotlib."""
