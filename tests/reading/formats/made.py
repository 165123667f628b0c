"""PDF and Word files, written from their specifications with nothing but text."""

import io
import zipfile
from xml.sax.saxutils import escape

_FONTS = "/Font << /F0 3 0 R /F1 4 0 R >>"
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def lines(texts, x=72, top=700, size=10, bold=False):
    """The operators that draw these lines, one below the other."""
    escaped = (text.replace("(", r"\(").replace(")", r"\)") for text in texts)
    return "".join(
        f"BT /F{bold:d} {size} Tf {x} {top - 1.3 * size * row} Td ({text}) Tj ET\n"
        for row, text in enumerate(escaped)
        if text
    )


def pdf(*pages, trailer=""):
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding /WinAnsiEncoding >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        font.format("Helvetica"),
        font.format("Helvetica-Bold"),
    ]
    for page in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << {_FONTS} >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(page)} >>\nstream\n{page}\nendstream",
        ]
    content, places = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        places += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{content}xref\n0 {size}\n0000000000 65535 f \n{places}"
        f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(content)}\n%%EOF\n"
    ).encode("cp1252")


def paragraph(text, style=None):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}{run(text)}</w:p>"


def run(text, tag="t"):
    return f'<w:r><w:{tag} xml:space="preserve">{escape(text)}</w:{tag}></w:r>'


def docx(*body):
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/></w:style>'
        for name in ("Title", "Heading 1", "Caption")
    )
    parts = {"document": f"<w:body>{''.join(body)}</w:body>", "styles": styles}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="{_WORD}">{xml}</w:{name}>')
    return content.getvalue()
