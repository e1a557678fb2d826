"""Cuts Nunito down to the letters of Western European languages, for the page's size budget.

    uv run --with fonttools --with brotli scripts/subset_font.py nunito-latin-600-normal.woff2

The source is that file of the npm package @fontsource/nunito. web/public/font-license.txt has its licence.
"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter, parse_unicodes
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parent.parent / "web/src/ui/nunito.woff2"
# Anything else falls back to the system's font.
SIGNS = "20-23,25-3b,3d,3f,40,5f,a0,a1,ab,b7,bb,bf,2019,201c,201d,2026"
LETTERS = "41-5a,61-7a,c0-c5,c7-cf,d1-d6,d8-dc,df-e5,e7-ef,f1-f6,f8-fc"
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


def main() -> None:
    font = TTFont(sys.argv[1], recalcTimestamp=False)
    options = Options(layout_features=["kern"], hinting=False, name_IDs=[0, 1, 2, 14])
    options.drop_tables += ["STAT", "gasp"]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=parse_unicodes(f"{SIGNS},{LETTERS}"))
    subsetter.subset(font)
    drop_slight_kerning(font)
    # Browsers thicken a face for bold text only if it does not claim to be bold already.
    font["OS/2"].usWeightClass = 500
    font.save(TARGET)


if __name__ == "__main__":
    main()
