"""Any source becomes a typed table in three stages, `formats`, `layout` and `values`. None imports a later one."""
