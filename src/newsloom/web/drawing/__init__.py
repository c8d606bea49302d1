"""The geometry of the desk's charts. Templates turn it into SVG."""
