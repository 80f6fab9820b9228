"""How English sentences define a term. A pattern has at most three words."""

ARTICLES = ["a", "an", "the"]
QUOTES = ['"', "'"]
# Before the term, which may have an article and quotes: "... is called a rotor blade".
NAMING = ["called", "termed", "known as", "referred to as", "we call", "the term", "definition of"]
# After the term as the subject: "A rotor blade is a ...".
DEFINING = [
    *(f"{verb} {article}" for verb in ("is", "are") for article in ("a", "an", "any")),
    *(f"{verb} defined {joint}" for verb in ("is", "are") for joint in ("as", "to")),
    *(f"is {adverb} {article}" for adverb in ("simply", "just", "essentially", "basically") for article in ("a", "an")),
    *["refers to", "refer to", "means", "denotes", "stands for", "is short for", "are those"],
]
# In the same place these often define, but as often give a value or a detail: "The default port is the ...".
DESCRIBING = [
    *(f"{verb} {rest}" for verb in ("is", "are") for rest in ("the", "one", "used to", "used for")),
    *["consists of", "consist of", "represents", "describes", "defines", "specifies", "provides", "allows", "lets"],
]
# A verb after one of these is not the sentence's main verb: "A command which removes rows."
SUBORDINATING = "that to when where whether which who whose".split()
