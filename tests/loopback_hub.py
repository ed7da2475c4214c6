"""As much of the Hub as pushing and loading use, served on the loopback interface."""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

TOKEN = "hf_loopback_secret"


class LoopbackHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.branches = {}  # (repository, branch) -> {file name: content}
        self.private = set()


def _commit_hash(files):
    return hashlib.sha1(repr(sorted(files.items())).encode()).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hub, path = self.server, urlsplit(self.path).path
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if path == "/api/validate-yaml":
            return self._send({})
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self._send({"error": "Invalid token"}, 401)
        if path == "/api/repos/create":
            asked = json.loads(body)
            repo = f"{asked['organization'] or 'user'}/{asked['name']}"
            hub.branches.setdefault((repo, "main"), {})
            if asked.get("visibility") == "private":
                hub.private.add(repo)
            return self._send({"url": f"{hub.url}/{repo}"})
        repo, action, branch = re.fullmatch(r"/api/models/(.+)/(\w+)/(\w+)", path).groups()
        if action == "branch":
            hub.branches.setdefault((repo, branch), {})
            return self._send({})
        if (repo, branch) not in hub.branches:
            return self._refuse("RevisionNotFound")
        if action == "preupload":
            plain = {"uploadMode": "regular", "shouldIgnore": False}
            return self._send({"files": [file | plain for file in json.loads(body)["files"]]})
        files = hub.branches[repo, branch]
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
        commit = _commit_hash(files)
        return self._send({"commitUrl": f"{hub.url}/{repo}/commit/{commit}", "commitOid": commit})

    def do_GET(self):
        pattern = r"(/api/models)?/([^/]+/[^/]+)(?:/(\w+)/(\w+))?(?:/(.+))?"
        is_api, repo, action, revision, name = re.match(pattern, urlsplit(self.path).path).groups()
        found = [
            files
            for (owner, branch), files in self.server.branches.items()
            if owner == repo and (revision or "main") in (branch, _commit_hash(files))
        ]
        if not found:
            return self._refuse("RepoNotFound")
        files, commit = found[0], _commit_hash(found[0])
        if is_api and action != "tree":
            siblings = [{"rfilename": file} for file in files]
            return self._send({"id": repo, "sha": commit, "siblings": siblings})
        if name not in files:
            return self._refuse("EntryNotFound")
        tag = hashlib.sha1(files[name]).hexdigest()
        return self._send(files[name], headers={"ETag": f'"{tag}"', "X-Repo-Commit": commit})

    do_HEAD = do_GET

    def _refuse(self, code):
        self._send({"error": code}, 404, {"X-Error-Code": code})

    def _send(self, content, status=200, headers=None):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass
