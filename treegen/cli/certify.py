"""`treegen certify`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from lookup import load
from treegen.cli.options import TreeArgument
from treegen.cli.progress import showing_progress
from treegen.readers.textfile import printable
from treegen.tree.files import check_spares, check_writable, write_whole


def command(
    tree: TreeArgument,
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE", help="Where to write the certificate.")
    ],
    jobs: Annotated[
        int | None, Option(metavar="N", help="Threads. Default: one for each core.")
    ] = None,
) -> None:
    """Write the evidence that no tree has a lower total. Exits 1 if one has.

    Example: treegen certify salet.tree -o salet.cert
    """
    check_spares(output, tree)
    check_writable(output)
    opened = load(tree)
    from treegen.builder.certifying import certify

    with showing_progress() as progress:
        certificate = certify(opened, jobs=jobs, progress=progress)
    write_whole(output, certificate)
    stats = opened.stats
    opener = "any word" if stats["proven_for"] == "all" else stats["opener"]
    print(
        f"Wrote {printable(str(output))} ({len(certificate):,} bytes): the evidence that no tree "
        f"that opens with {opener} has a total below {stats['total']:,}."
    )
    check = shlex.join(["treegen", "verify", tree, "--certificate", str(output)])
    print("Check it with:", printable(check))
