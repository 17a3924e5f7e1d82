"""Jinja2 without the costs that made up nearly half of drawing a table.

It wraps every escaped value in a Markup that is only joined, asks of every function whether it
wants the template's context (none of ours does), and sorts a macro's arguments in Python.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from jinja2 import Environment, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Macro
from markupsafe import Markup, escape

trusted: Callable[[str], Markup] = partial(str.__new__, Markup)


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


def direct(macro: Macro, body: Callable[..., str]) -> Callable[..., Any]:
    """Goes straight to the body when every argument is given in order."""
    if macro.caller or macro.catch_kwargs or macro.catch_varargs:
        return macro
    count = len(macro.arguments)

    def call(*given: Any, **named: Any) -> Any:
        if named or len(given) != count:
            return macro(*given, **named)
        return trusted(body(*given))

    return call


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import direct, escaped as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """An attribute, or a dictionary's entry. A missing one raises at once."""
        if hasattr(dict, node.attr):
            return super().visit_Getattr(node, frame)
        self.write(f"(owner.{node.attr} if type(owner := ")
        self.visit(node.node, frame)
        return self.write(f") is not dict else owner[{node.attr!r}])")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("direct(")
        super().macro_def(macro_ref, frame)
        self.write(", macro)")


class QuickEnvironment(Environment):
    code_generator_class = _Generator
