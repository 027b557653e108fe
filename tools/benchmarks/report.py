from tools.benchmarks.site import DATABASE


def within(name: str, measured: float, target: float, unit: str = "", note: str = "") -> bool:
    """Print one figure beside the most that it may be."""
    verdict = "met" if measured <= target else "MISSED"
    figures = f"{measured:,.2f}{unit} (at most {target:g}{unit}: {verdict})"
    print(f"{DATABASE:<10}  {name:<34}  {figures}  {note}".rstrip(), flush=True)
    return measured <= target
