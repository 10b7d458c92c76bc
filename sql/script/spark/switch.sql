EXECUTE IMMEDIATE replace({{ statement }}, {{ mark }}, _run);
