"""The ways of dying, one to a module, behind the interface in `base`."""
