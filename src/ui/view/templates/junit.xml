<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{{ name }}" tests="{{ counts.tests }}" skipped="0" failures="{{ counts.failures }}" errors="{{ counts.errors }}">
    {%- for suite in suites %}
    <testsuite name="{{ suite.name }}" tests="{{ suite.counts.tests }}" skipped="0" errors="{{ suite.counts.errors }}" failures="{{ suite.counts.failures }}">
        {%- for case in suite.cases %}
        <testcase name="{{ case.name }}" classname="{{ suite.name }}">
            {%- if case.problem %}
            {%- set problem = case.problem %}
            <{{ problem.tag }} message="{{ problem.cause }}" type="{{ problem.verdict }}">{{ problem.feedback }}</{{ problem.tag }}>
            {%- endif %}
            <system-out>{{ case.mark }}</system-out>
        </testcase>
        {%- endfor %}
    </testsuite>
    {%- endfor %}
</testsuites>
