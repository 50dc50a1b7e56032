"""The layouts of particular sites and programs."""
