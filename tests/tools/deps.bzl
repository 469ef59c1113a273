"""Checks what a target depends on."""

_DepsInfo = provider("A target and all below it.", fields = ["labels"])

def _collect_impl(target, ctx):
    below = [dep[_DepsInfo].labels for dep in getattr(ctx.rule.attr, "deps", [])]
    return [_DepsInfo(labels = depset([target.label], transitive = below))]

_collect = aspect(implementation = _collect_impl, attr_aspects = ["deps"])

def _forbidden_deps_test_impl(ctx):
    labels = ctx.attr.target[_DepsInfo].labels.to_list()
    found = [str(dep.label) for dep in ctx.attr.forbidden if dep.label in labels]
    complaint = "echo '%s depends on %s'; exit 1" % (ctx.attr.target.label, ", ".join(found))
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "#!/bin/sh\n%s\n" % (complaint if found else ""), is_executable = True)
    return [DefaultInfo(executable = script)]

forbidden_deps_test = rule(
    implementation = _forbidden_deps_test_impl,
    doc = "Fails if `target` depends on any of `forbidden`, however indirectly.",
    attrs = {
        "forbidden": attr.label_list(),
        "target": attr.label(aspects = [_collect]),
    },
    test = True,
)
