"""Runs inside Pyodide."""
