"""The balance report: bot games, what they add up to, and the page and rows that show it."""

from petteia.lab.balance.games import Study, play
from petteia.lab.balance.page import html
from petteia.lab.balance.spreadsheet import csv
from petteia.lab.balance.summary import summarise

__all__ = ["Study", "csv", "html", "play", "summarise"]
