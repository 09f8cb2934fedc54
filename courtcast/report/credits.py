"""Whose data a report shows, and on what terms. docs/data.md has the details."""

from typing import NamedTuple


class Credit(NamedTuple):
    owner: str
    terms: str
    forbids_commerce: bool


CREDITS = {
    "sackmann": Credit("Jeff Sackmann / Tennis Abstract", "CC BY-NC-SA 4.0: non-commercial, share alike.", True),
    "tml": Credit("TennisMyLife (stats.tennismylife.org)", "Non-commercial use; do not redistribute.", True),
    "tennis-data": Credit("tennis-data.co.uk", "Reported as for private, non-commercial use only.", True),
    "valuebetennis": Credit("Valuebetennis (valuebetennis.com)", "CC BY 4.0: credit it when you share.", False),
    "plain": Credit("Your own files", "On whatever terms you hold them.", False),
}
