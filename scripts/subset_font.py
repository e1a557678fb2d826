"""Cuts Nunito in two, for the page's size budget: what its own words need, and more letters for names.

    uv run --with fonttools --with brotli scripts/subset_font.py Nunito_600SemiBold.ttf

The source is that file of the npm package @expo-google-fonts/nunito. web/public/font-license.txt has its licence.
"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter, parse_unicodes
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).parent.parent / "web/src/ui"
# Anything else falls back to the system's font.
SIGNS = "20-23,25-3b,3d,3f,40,5f,a0,a1,ab,b7,bb,bf,2019,201c,201d,2026"
LETTERS = "41-5a,61-7a,c0-c5,c7-cf,d1-d6,d8-dc,df-e5,e7-ef,f1-f6,f8-fc"
# As the unicode-range in base.css.
MORE_LETTERS = "c6,d0,dd,de,e6,f0,fd-21b,400-491,1ea0-1ef9"
# In thousandths of the type's size. Less than this cannot be seen on a phone.
LEAST_KERNING = 30


def drop_slight_kerning(font: TTFont) -> None:
    for lookup in font["GPOS"].table.LookupList.Lookup:
        for entry in lookup.SubTable:
            pairs = getattr(entry, "ExtSubTable", entry)
            for row in getattr(pairs, "PairSet", []):
                row.PairValueRecord = [
                    pair for pair in row.PairValueRecord if abs(pair.Value1.XAdvance) >= LEAST_KERNING
                ]
            for row in getattr(pairs, "Class1Record", []):
                for pair in row.Class2Record:
                    pair.Value1.XAdvance *= abs(pair.Value1.XAdvance) >= LEAST_KERNING


def cut(source: str, characters: str, name: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = Options(layout_features=["kern"], hinting=False, name_IDs=[0, 1, 2, 14])
    options.drop_tables += ["STAT", "gasp"]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=parse_unicodes(characters))
    subsetter.subset(font)
    drop_slight_kerning(font)
    # Browsers thicken a face for bold text only if it does not claim to be bold already.
    font["OS/2"].usWeightClass = 500
    font.flavor = "woff2"
    font.save(FOLDER / name)


if __name__ == "__main__":
    cut(sys.argv[1], f"{SIGNS},{LETTERS}", "nunito.woff2")
    cut(sys.argv[1], MORE_LETTERS, "nunito-more.woff2")
