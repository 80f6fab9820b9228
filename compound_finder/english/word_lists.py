"""Small classes of English words that tags alone do not set apart."""

PREFIXES = """anti arch bio co counter de dis eco ex extra geo hydro hyper inter intra kilo macro meta micro mid
    mini mis multi neo non over para post pre pro pseudo psycho quasi re self semi sub super trans ultra
    un under vice""".split()
PARTICLES = "away back by down in off on out through to up".split()
# Like the particles, these may end a hyphenated modifier: read-only, roll-over.
MODIFIER_ENDINGS = "about after ahead along around before behind for only over".split()
# Tagged as adjectives, but they count or point and do not describe.
DETERMINING = """another certain different enough few fewer following former last latter least less little many
    more most much next numerous only other own previous same several such various""".split()
# Taggers take these for nouns where they follow or join one (per cent).
NEVER_NOUNS = "etc etc. et al al. of per the versus via vs vs. 's".split()
# Beside a number or a century these are part of a date. Elsewhere they are acronyms: AD patients.
ERAS = "AD BC BCE CE A.D. B.C.".split()
CENTURIES = ["century", "centuries", "millennium"]
ONE = ["1", "one"]
ROMAN_NUMERALS = "II III IV VI VII VIII IX XI XII XIII XIV XV XVI".split()
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
FUNCTION_WORDS = """a about after all also although an and any are as at be because before between both but by can could
    did do does during each for from had has have he her here his how however i if in into is it its many may might more
    most must my no not of on once one only or other our over she should since so some such than that the their then
    there therefore these they this those though through thus to under unless until was we were what when where whether
    which while who why will with without would yet you your""".split()
# Nouns that stand beside another without forming a compound: sold the house yesterday.
TIME_WORDS = "yesterday today tomorrow tonight".split()
# Particles that are everyday nouns too.
PARTICLE_NOUNS = ["back", "down"]
# Such a word at the start of a sentence points to the one before.
NEEDS_CONTEXT = """also and but he her his however it its or she such that their then these they this those
    thus""".split()
STOPS = [".", "?", "!"]
# What stands next to a term more often, or less often, than next to a passing phrase.
CUES_BEFORE = {
    "a": ["a", "an"],
    "the": ["the"],
    "this": ["this", "these", "that", "each", "its", "their"],
    "called": ["called", "termed", "term"],
    "as": ["as"],
    "of": ["of"],
    "or": ["or"],
    "and": ["and", ","],
    "quote": ['"', "'"],
    "bracket": ["("],
    "degree": ["very", "more", "most", "too", "relatively"],
}
CUES_AFTER = {
    "of": ["of"],
    "for": ["for", "to", "about", "between", "with", "on"],
    "is": ["is", "are", "refers", "means"],
    "that": ["that", "which"],
    "or": ["or"],
    "comma": [","],
    "stop": ["."],
    "colon": [":", "—"],
    "quote": ['"', "'"],
    "bracket": ["("],
    "closing bracket": [")"],
}
# In a line at the edge of a page, these show it to be no prose, though it ends as a sentence does.
NOTICE_WORDS = ["©", "copyright", "rights reserved", "confidential"]
