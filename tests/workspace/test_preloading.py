import threading

from safecity.workspace import preloading


def test_a_page_does_not_import_while_libraries_are_imported_ahead(monkeypatch):
    begun, may_end, imported = threading.Event(), threading.Event(), []

    def slow_import(name):
        begun.set()
        may_end.wait()
        imported.append(name)

    monkeypatch.setattr(preloading, "import_module", slow_import)
    preloading.import_ahead.__wrapped__()
    begun.wait()
    threading.Timer(0.05, may_end.set).start()
    preloading.wait_for_imports()
    assert imported == list(preloading.LATER_LIBRARIES)
