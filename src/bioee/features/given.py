"""What a model may see of a document: its text, and the entities that were given."""

from dataclasses import replace
from typing import get_args

from bioee.document import Attribute, Document, EntityMode, Mention
from bioee.errors import BioeeError
from bioee.schema import Schema

_GENE = ("Gene_or_gene_product", "Protein")
_CHEMICAL = ("Drug_or_compound", "Simple_chemical", "drug")
# What annotation services and other corpora call the corpora's entity types.
_SYNONYMS = {
    **dict.fromkeys(["gene", "protein", "gene_or_gene_product"], _GENE),
    **dict.fromkeys(["chemical", "drug", "drug_or_compound", "simple_chemical"], _CHEMICAL),
    **dict.fromkeys(["medication", "medicine"], _CHEMICAL),
    **dict.fromkeys(["disease", "cancer"], ("Cancer", "Pathological_formation")),
    **dict.fromkeys(["cellline", "cell_line", "cell_type"], ("Cell",)),
    "species": ("Organism",),
}


def type_in_schema(name: str, schema: Schema) -> str | None:
    """The schema's own name for an entity type, if it has one."""
    if name in schema.entity_types:
        return name
    wanted = [name.lower(), *(synonym.lower() for synonym in _SYNONYMS.get(name.lower(), ()))]
    by_lower_case = {known.lower(): known for known in schema.entity_types}
    return next((by_lower_case[key] for key in wanted if key in by_lower_case), None)


def check_entity_mode(mode: object) -> None:
    if mode is not None and mode not in get_args(EntityMode):
        raise BioeeError(f"entities must be 'given', 'find' or 'merge', not {mode!r:.60}")


def model_input(document: Document, schema: Schema, mode: EntityMode | None = None) -> Document:
    """The document without anything that is to be predicted."""
    check_entity_mode(mode)
    mode = mode or document.entity_mode
    entities = () if mode == "find" else document.given_entities
    if document.entity_mode == "merge":  # from BioC or PubTator, in a service's own type names
        entities = tuple(_renamed(entity, schema) for entity in entities)
    ids = {entity.id for entity in entities}
    groups = (tuple(member for member in group if member in ids) for group in document.equivalences)
    return Document(
        document.id,
        document.text,
        entities,
        equivalences=tuple(group for group in groups if len(group) > 1),
        sections=document.sections,
        entity_mode=mode,
    )


def _renamed(entity: Mention, schema: Schema) -> Mention:
    name = type_in_schema(entity.type, schema)
    if name is None or name == entity.type:
        return entity
    attributes = (*entity.attributes, Attribute("source_type", entity.type))
    return replace(entity, type=name, attributes=attributes)
