"""Put a trained archive among the package's own, with no trace of the machine that made it.

    python scripts/bundle.py NAME ARCHIVE
    python scripts/bundle.py news

The second form writes the archive of `news`, which is the config of `news-1` with one change.
"""

import argparse
import gzip
import io
import json
import tarfile

from allennlp_extractive.inference.catalogue import MODELS


def members(archive):
    with tarfile.open(archive) as tar:
        return {item.name: tar.extractfile(item).read() for item in tar if item.isfile()}


def news_alone():
    files = members(MODELS["news-1"].archive)
    config = json.loads(files["config.json"])
    config["model"]["type"] = "bundled_news"
    config["model"]["selector"]["stand_alone"] = True
    return {
        "config.json": json.dumps(config, indent=4).encode(),
        "meta.json": files["meta.json"],
        "weights.th": b"",
        "vocabulary/tokens.txt": b"",
    }


def write(files, path):
    with gzip.GzipFile(path, "wb", mtime=0) as stream, tarfile.open(None, "w", stream) as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("name", choices=MODELS)
    parser.add_argument("archive", nargs="?")
    args = parser.parse_args()
    named = MODELS[args.name]
    if args.name == "news":
        write(news_alone(), named.archive)
        return
    files = members(args.archive)
    if b'": "/' in files["config.json"]:
        parser.error("the archive's config has an absolute path; train with relative ones")
    write(files, named.archive)
    if named.is_exported:
        from allennlp_extractive.exporting.export import export

        named.quickest.write_bytes(export(named.archive).to_bytes())


if __name__ == "__main__":
    main()
