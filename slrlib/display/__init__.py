"""How results look: tables, matplotlib figures and colours."""
