"""Compiled kernels over arrays of word indices. No files, no printing, no strings."""
