"""Invented documents for the tests of the page."""

from bioee.document import Argument, Document, Event, Mention, Relation, Trigger


class Annotator:
    """Builds a document by quoting its words. `"cells#2"` is the second occurrence of `cells`."""

    def __init__(self, text):
        self.text, self.entities, self.events, self.relations = text, [], [], []

    def span(self, quote):
        words, _, occurrence = quote.partition("#")
        start = -1
        for _ in range(int(occurrence or 1)):
            start = self.text.index(words, start + 1)
        return start, start + len(words)

    def entity(self, type, *quotes, **fields):
        spans = tuple(map(self.span, quotes))
        start, end = spans[0][0], spans[-1][1]
        fields = {
            "id": f"T{len(self.entities) + 1}",
            "fragments": spans * (len(spans) > 1),
        } | fields
        self.entities.append(
            Mention(type=type, start=start, end=end, text=self.text[start:end], **fields)
        )
        return fields["id"]

    def event(self, type, quote, roles=None, **fields):
        start, end = self.span(quote)
        arguments = tuple(Argument(role, ref) for role, ref in (roles or {}).items())
        trigger = Trigger(start, end, self.text[start:end])
        self.events.append(Event(f"E{len(self.events) + 1}", type, trigger, arguments, **fields))
        return self.events[-1].id

    def relation(self, type, head, tail, **fields):
        self.relations.append(Relation(f"R{len(self.relations) + 1}", type, head, tail, **fields))

    def document(self, id="d1", **fields):
        annotations = map(tuple, (self.entities, self.events, self.relations))
        return Document(id, self.text, *annotations, **fields)


def simple():
    a = Annotator("VEGF induces angiogenesis in tumors.")
    vegf, tumors = a.entity("Gene", "VEGF"), a.entity("Cancer", "tumors", score=0.95, given=False)
    growth = a.event("Development", "angiogenesis", {"AtLoc": tumors}, score=0.6)
    a.event("Positive_regulation", "induces", {"Cause": vegf, "Theme": growth}, score=0.9)
    return a.document()


def simple_gold():
    """Against this, `simple` has a hit, a false event and a miss."""
    a = Annotator(simple().text)
    tumors = a.entity("Cancer", "tumors")
    a.entity("Gene", "VEGF")
    growth = a.event("Development", "angiogenesis", {"AtLoc": tumors}, speculated=True)
    a.event("Regulation", "induces", {"Theme": growth})
    return a.document()


def dense():
    """Over sixty words and fourteen events, with every kind of mark."""
    a = Annotator(
        "Although hypoxia did not alter the binding of HIF-1α to p300, overexpression of VEGF, "
        "FGF-2 and angiopoietin-2 in breast tumor cells strongly induced the migration and "
        "proliferation of venous and arterial endothelial cells, which suggests that sustained "
        "treatment with bevacizumab (Avastin) may inhibit the phosphorylation of Akt and thereby "
        "block angiogenesis in the lungs of older mice long after the primary lesion was removed."
    )
    gene = "Gene_or_gene_product"
    hif, p300, akt = (a.entity(gene, name) for name in ("HIF-1α", "p300", "Akt"))
    factors = [a.entity(gene, name) for name in ("VEGF", "FGF-2", "angiopoietin-2")]
    a.entity("Cell", "breast tumor cells")
    a.entity("Organ", "breast")
    venous = a.entity("Cell", "venous", "endothelial cells")
    arterial = a.entity("Cell", "arterial endothelial cells")
    drug, brand = (
        a.entity("Drug_or_compound", "bevacizumab"),
        a.entity("Drug_or_compound", "Avastin"),
    )
    lungs, mice = a.entity("Organ", "lungs"), a.entity("Organism", "mice")
    binding = a.event("Binding", "binding", {"Theme": hif, "Theme2": p300}, score=0.97)
    a.event("Regulation", "alter", {"Theme": binding}, negated=True, score=0.8)
    causes = [a.event("Gene_expression", "overexpression", {"Theme": f}) for f in factors]
    moves = a.event("Localization", "migration", {"Theme": venous})
    grows = a.event("Cell_proliferation", "proliferation", {"Theme": arterial})
    for cause, theme in zip(causes, (moves, grows, grows), strict=True):
        a.event("Positive_regulation", "induced", {"Cause": cause, "Theme": theme})
    modified = a.event("Phosphorylation", "phosphorylation", {"Theme": akt})
    stop = a.event(
        "Negative_regulation", "inhibit", {"Cause": drug, "Theme": modified}, speculated=True
    )
    vessels = a.event("Blood_vessel_development", "angiogenesis", {"AtLoc": lungs})
    a.event("Negative_regulation", "block", {"Cause": stop, "Theme": vessels}, speculated=True)
    a.relation("Part-of", lungs, mice)
    return a.document("dense", equivalences=((drug, brand),))


def chinese():
    a = Annotator(
        "昨天上午九时许，城东一家化工厂的仓库突然起火，造成三名工人受伤，"
        "消防队员接到报警后迅速赶到现场，于中午前将大火扑灭，伤者已被送往附近的医院救治。"
    )
    time, place = a.entity("Time", "昨天上午九时许"), a.entity("Location", "城东一家化工厂的仓库")
    workers, crew = a.entity("Participant", "三名工人"), a.entity("Participant", "消防队员")
    fire = a.event("emergency", "起火", {"Time": time, "Location": place})
    hurt = a.event("stateChange", "受伤", {"Participant": workers})
    a.event("movement", "赶到", {"Participant": crew, "Location": a.entity("Location", "现场")})
    roles = {"Participant": crew, "Time": a.entity("Time", "中午前")}
    a.event("action", "扑灭", roles | {"Object": a.entity("Object", "大火")})
    a.event("action", "救治", {"Participant": a.entity("Participant", "伤者")})
    a.relation("Causal", fire, hurt)
    return a.document("中文")
