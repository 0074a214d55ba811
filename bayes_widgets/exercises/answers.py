"""Read the numbers in an answer as a student types it. Nothing typed is ever executed."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from statistics import NormalDist

LONGEST = 200  # characters
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "phi": NormalDist().cdf,
}
CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**", "²": "**2", "³": "**3"}
    | {"√": "sqrt", "π": "pi", "Φ": "phi", "％": "%", "[": "(", "]": ")", "{": "(", "}": ")"}
)
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[¼-¾⅐-⅞]"
TOKEN = re.compile(rf"(?P<number>{NUMBER})\s*(?P<percent>%)?|(?P<name>[a-z]+)|\*\*|\S")
BETWEEN = re.compile(r"\b(and|or|to)\b|[<≤]=?\s*x\s*[<≤]=?")  # what may stand between two roots
PREAMBLE = re.compile(r"(^|,)[^,]*[=≈~≥>∈]")  # a name or some working: "R* = 1/4 =" in "R* = 1/4 = 0.25"


class UnreadableAnswer(ValueError):
    """The message is for the student."""


def read_numbers(typed: str, *, several: bool = False) -> list[float]:
    """The numbers in `typed`: one, unless the question may have `several`.

    >>> [read_numbers(text) for text in ("0.25", "1/4", "25%", "0,25", "R* = (1/2)^2")]
    [[0.25], [0.25], [0.25], [0.25], [0.25]]
    >>> read_numbers("−1.5 and 2", several=True)
    [-1.5, 2.0]
    """
    if len(typed) > LONGEST:
        raise UnreadableAnswer(f"That is too long for an answer: keep it to {LONGEST} characters.")
    text = BETWEEN.sub(";", re.sub(r"\b0·(?=\d)", "0.", typed).translate(SPELLINGS).lower())
    text = PREAMBLE.sub(r"\1", settle_commas(text.strip().rstrip(".?"), several)).strip()
    if not text:
        raise UnreadableAnswer("Type a number, such as 0.25, 1/4 or 25%.")
    if several:
        text = re.sub(r"(?<=[\d%])\s+(?=-?\.?\d)", ",", text)  # a space alone also parts two numbers
    text = re.sub(r"\+/?-", "±", text)
    readings = [text.replace("±", sign) for sign in "-+"] if "±" in text else [text]
    try:
        numbers = [number for reading in readings for number in calculate(reading)]
    except ArithmeticError:
        raise UnreadableAnswer(f"“{typed}” has no finite real value.") from None
    except SyntaxError:
        raise UnreadableAnswer(
            f"“{typed}” does not read as a number. Write it like 0.25, 1/4, 25% or 1 - Phi(0.67)."
        ) from None
    if len(numbers) > 1 and not several:
        raise UnreadableAnswer(f"That reads as {len(numbers)} numbers, and the question asks for one.")
    return numbers


def settle_commas(text: str, several: bool) -> str:
    """A comma between digits may be a decimal point, part two numbers or group thousands."""
    if "." not in text and re.search(r"\d,\d", text):
        if grouped := re.search(r"(?<!\d)([1-9]\d{0,2}),(\d{3})(?!\d)", text):
            whole, rest = grouped.groups()
            raise UnreadableAnswer(f"Is {whole},{rest} meant as {whole}.{rest} or {whole}{rest}? Type that.")
        if several and not re.search(r"[;±\s]", text):
            raise UnreadableAnswer("That comma is ambiguous. Write decimals with a point, like -1.5, 2.5.")
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return re.sub(r"[,;][,;\s]*", ",", text)


def calculate(text: str) -> list[float]:
    text = re.sub(rf"sqrt\s*({NUMBER})", r"sqrt(\1)", text)
    tree = ast.parse(" ".join(map(as_python, TOKEN.finditer(text))), mode="eval").body
    try:
        numbers = [value(node) for node in (tree.elts if isinstance(tree, ast.Tuple) else [tree])]
    except ValueError:  # outside a function's domain
        raise ArithmeticError from None
    if not numbers:
        raise SyntaxError
    if not all(map(math.isfinite, numbers)):
        raise ArithmeticError
    return numbers


def as_python(token: re.Match[str]) -> str:
    if digits := token["number"]:
        number = unicodedata.numeric(digits) if len(digits) == 1 else float(digits)
        if not math.isfinite(number):
            raise ArithmeticError
        return repr(number / 100 if token["percent"] else number)
    if token[0] in {*FUNCTIONS, *CONSTANTS, "**", *"+-*/(),"}:
        return token[0]
    raise SyntaxError


def value(node: ast.expr) -> float:
    match node:
        case ast.Constant(float(number)):
            return number
        case ast.Name(name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.UnaryOp(sign, operand):
            return -value(operand) if isinstance(sign, ast.USub) else value(operand)
        case ast.BinOp(left, operation, right) if type(operation) in OPERATORS:
            return OPERATORS[type(operation)](value(left), value(right))
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](value(argument))
    raise SyntaxError
