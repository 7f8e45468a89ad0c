"""Sets short texts on WeasyPrint's pages without its boxes, through its internals."""

from typing import Any

from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.draw.text import draw_emojis, draw_first_line
from weasyprint.matrix import Matrix
from weasyprint.svg.text import Style, TextBox
from weasyprint.text.line_break import create_layout, line_size

from regreport.report.fonts import FAMILIES


class Typesetter:
    """Shapes one line of text at a time, in one style."""

    def __init__(self, style: Any) -> None:
        self._style = style
        self._box = TextBox(create_layout("", style, None, None, 0), style)
        self._box.baseline = style["font_size"]

    def shape(self, text: str) -> float:
        """Its width."""
        layout = self._box.pango_layout
        layout.set_text(text)
        return float(line_size(layout.get_first_line()[0], self._style)[0])

    def paint(self, stream: Any, x: float, baseline: float) -> None:
        """The text that was shaped last."""
        stream.begin_text()
        emojis = draw_first_line(stream, self._box, "none", "none", Matrix(d=-1, e=x, f=baseline))
        stream.end_text()
        draw_emojis(stream, self._style, x, baseline, emojis)


class Typesetters:
    """Of one document."""

    def __init__(self, font_config: Any) -> None:
        self._font_config = font_config
        self._of_size: dict[tuple[float, int], Typesetter] = {}
        self._in_style: dict[int, Typesetter] = {}

    def of_size(self, size: float, weight: int = 400) -> Typesetter:
        if (size, weight) not in self._of_size:
            style = Style(INITIAL_VALUES, font_family=FAMILIES.split(","), font_size=size, font_weight=weight)
            style.font_config = self._font_config
            self._of_size[size, weight] = Typesetter(style)
        return self._of_size[size, weight]

    def in_style(self, style: Any) -> Typesetter:
        """Of an element. The typesetter keeps the style, so no other can take its id."""
        if id(style) not in self._in_style:
            self._in_style[id(style)] = Typesetter(style)
        return self._in_style[id(style)]

    def ems_of(self, text: str) -> float:
        return self.of_size(100).shape(text) / 100
