"""The compact form of a tree, for devices. docs/maker/format.md specifies it."""
