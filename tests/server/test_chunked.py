import httpx

from spaces import limits


def test_a_chunked_body_is_read_up_to_the_size_limit(served):
    def post(*chunks):
        headers = {"Authorization": f"Bearer {served.key}"}
        return httpx.post(f"{served.url}/api/v1/spaces", content=iter(chunks), headers=headers, timeout=60)

    assert post(b'{"slug": ', b'"chunked"}').status_code == 200
    refused = post(b'{"slug": "large"}', b" " * limits.REQUEST_BYTES)
    assert (refused.status_code, refused.json()) == (413, {"detail": "The request is larger than 16 MB."})
