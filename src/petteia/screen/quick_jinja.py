"""Jinja2 without two costs that made up a third of drawing a table.

It wraps every escaped value in a Markup that is only joined, and asks of every function whether
it wants the template's context. None of ours does.
"""

from __future__ import annotations

from jinja2 import Environment, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape


def escaped(value: object) -> str:
    """The same text as `escape` gives."""
    if type(value) is Markup:
        return value
    if type(value) is int or type(value) is float:
        return str(value)
    if type(value) is str:
        plain = "&" not in value and "<" not in value and ">" not in value
        if plain and '"' not in value and "'" not in value:
            return value
    return "" if type(value) is Undefined else escape(value)  # from an `if` with no `else`


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class QuickEnvironment(Environment):
    code_generator_class = _Generator
