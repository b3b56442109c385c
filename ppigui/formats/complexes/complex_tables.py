from ppigui.formats.complexes.titles import names_complexes

__all__ = ["names_complexes"]
