"""FIDE's federation codes, which are neither ISO's nor quite the Olympic ones."""

from difflib import get_close_matches

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Joined, Message

FIDE_FLAG = "FID"  # counts as a game, but not as a federation
OUTSIDE = "NON"  # in no federation of FIDE's, so the game does not count (1.4.2a)

_MEMBERS = """
AFG Afghanistan, AHO Netherlands Antilles, ALB Albania, ALG Algeria, AND Andorra, ANG Angola,
ANT Antigua and Barbuda, ARG Argentina, ARM Armenia, ARU Aruba, AUS Australia, AUT Austria,
AZE Azerbaijan, BAH Bahamas, BAN Bangladesh, BAR Barbados, BDI Burundi, BEL Belgium, BEN Benin,
BER Bermuda, BHU Bhutan, BIH Bosnia and Herzegovina, BIZ Belize, BLR Belarus, BOL Bolivia,
BOT Botswana, BRA Brazil, BRN Bahrain, BRU Brunei, BUL Bulgaria, BUR Burkina Faso,
CAF Central African Republic, CAM Cambodia, CAN Canada, CAY Cayman Islands, CGO Congo, CHA Chad,
CHI Chile, CHN China, CIV Ivory Coast, CMR Cameroon, COD DR Congo, COL Colombia, COM Comoros,
CPV Cape Verde, CRC Costa Rica, CRO Croatia, CUB Cuba, CYP Cyprus, CZE Czech Republic, DEN Denmark,
DJI Djibouti, DMA Dominica, DOM Dominican Republic, ECU Ecuador, EGY Egypt, ENG England,
ERI Eritrea, ESA El Salvador, ESP Spain, EST Estonia, ETH Ethiopia, FAI Faroe Islands, FIJ Fiji,
FIN Finland, FRA France, GAB Gabon, GAM Gambia, GCI Guernsey, GEO Georgia, GEQ Equatorial Guinea,
GER Germany, GHA Ghana, GRE Greece, GRL Greenland, GRN Grenada, GUA Guatemala, GUI Guinea, GUM Guam,
GUY Guyana, HAI Haiti, HKG Hong Kong, HON Honduras, HUN Hungary, INA Indonesia, IND India,
IOM Isle of Man, IRI Iran, IRL Ireland, IRQ Iraq, ISL Iceland, ISR Israel, ISV US Virgin Islands,
ITA Italy, IVB British Virgin Islands, JAM Jamaica, JCI Jersey, JOR Jordan, JPN Japan,
KAZ Kazakhstan, KEN Kenya, KGZ Kyrgyzstan, KIR Kiribati, KOR South Korea, KOS Kosovo,
KSA Saudi Arabia, KUW Kuwait, LAO Laos, LAT Latvia, LBA Libya, LBN Lebanon, LBR Liberia,
LCA Saint Lucia, LES Lesotho, LIE Liechtenstein, LTU Lithuania, LUX Luxembourg, MAC Macau,
MAD Madagascar, MAR Morocco, MAS Malaysia, MAW Malawi, MDA Moldova, MDV Maldives, MEX Mexico,
MGL Mongolia, MHL Marshall Islands, MKD North Macedonia, MLI Mali, MLT Malta, MNC Monaco,
MNE Montenegro, MOZ Mozambique, MRI Mauritius, MTN Mauritania, MYA Myanmar, NAM Namibia,
NCA Nicaragua, NCL New Caledonia, NED Netherlands, NEP Nepal, NGR Nigeria, NIG Niger, NOR Norway,
NRU Nauru, NZL New Zealand, OMA Oman, PAK Pakistan, PAN Panama, PAR Paraguay, PER Peru,
PHI Philippines, PLE Palestine, PLW Palau, PNG Papua New Guinea, POL Poland, POR Portugal,
PUR Puerto Rico, QAT Qatar, ROU Romania, RSA South Africa, RUS Russia, RWA Rwanda,
SCG Serbia and Montenegro, SCO Scotland, SEN Senegal, SEY Seychelles, SGP Singapore,
SKN Saint Kitts and Nevis, SLE Sierra Leone, SLO Slovenia, SMR San Marino, SOL Solomon Islands,
SOM Somalia, SRB Serbia, SRI Sri Lanka, SSD South Sudan, STP Sao Tome and Principe, SUD Sudan,
SUI Switzerland, SUR Suriname, SVK Slovakia, SWE Sweden, SWZ Eswatini, SYR Syria, TAN Tanzania,
TGA Tonga, THA Thailand, TJK Tajikistan, TKM Turkmenistan, TLS Timor-Leste, TOG Togo,
TPE Chinese Taipei, TTO Trinidad and Tobago, TUN Tunisia, TUR Turkey, UAE United Arab Emirates,
UGA Uganda, UKR Ukraine, URU Uruguay, USA United States, UZB Uzbekistan, VAN Vanuatu, VEN Venezuela,
VIE Vietnam, VIN Saint Vincent and the Grenadines, WLS Wales, YEM Yemen, YUG Yugoslavia, ZAM Zambia,
ZIM Zimbabwe
"""  # as is
_NAMES = {each[:3]: each[4:] for each in map(str.strip, _MEMBERS.split(","))}
_BY_NAME = {name.upper(): code for code, name in _NAMES.items()}
CODES = frozenset([*_NAMES, FIDE_FLAG, OUTSIDE])
_RENAMED = {"FIDE": FIDE_FLAG, "FRM": "MKD", "LIB": "LBN", "ROM": "ROU", "SIN": "SGP", "TRI": "TTO"}
# Codes of other standards that do not resemble FIDE's.
_MEANT = {"CHE": "SUI", "DEU": "GER", "GBR": "ENG", "HRV": "CRO", "WAL": "WLS", "ZAF": "RSA"}


def known_code(text: str) -> str:
    """Today's code for a code or an English name, or nothing for one that is not FIDE's."""
    code = text.strip().upper()
    return code if code in CODES else _RENAMED.get(code) or _BY_NAME.get(code, "")


def parse_federation(value: object, field: str = "federation") -> str:
    text = value.strip().upper() if isinstance(value, str) else ""
    if code := known_code(text):
        return code
    if text in _MEANT:
        near = [_MEANT[text]]
    elif len(text) <= 3:
        near = get_close_matches(text, list(_NAMES))
    else:
        near = [_BY_NAME[name] for name in get_close_matches(text[:40], _BY_NAME, 2, 0.75)]
    advice = [Message("Type FIDE's three letters, such as IND, GER or USA.")]
    if near:
        named = Joined(" / ", [f"{code} ({_NAMES[code]})" for code in near])
        advice.append(Message("Did you mean {names}?", names=named))
    cause = Message("{value} is not a federation's code.", value=quote(value))
    raise InputError(cause, field, advice=Joined(" ", advice))
