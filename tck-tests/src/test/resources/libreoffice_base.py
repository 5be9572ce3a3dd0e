"""Does in LibreOffice Base what its wizard and table view do, and prints what they would show.

Arguments: the driver's jar, a JDBC URL, a schema, and a directory to work in.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import uno
from com.sun.star.connection import NoConnectException
from com.sun.star.sdb.CommandType import COMMAND, TABLE

jar, url, schema, directory = sys.argv[1:]
pipe = f"pipe,name=kindling{os.getpid()};urp;"


def attach():
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext(
        "com.sun.star.bridge.UnoUrlResolver", local
    )
    while office.poll() is None:
        try:
            return resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext").ServiceManager
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("LibreOffice did not start")


def show(connection, command_type, command, columns):
    rows = services.createInstance("com.sun.star.sdb.RowSet")
    rows.ActiveConnection = connection
    rows.CommandType = command_type
    rows.Command = command
    rows.Order = "id"
    rows.execute()
    rows.afterLast()
    while rows.previous():
        print(*(rows.Columns.getByName(name).getString() for name in columns), sep="|")
    rows.dispose()


office = subprocess.Popen(
    ["soffice", "--headless", "--norestore", f"--accept={pipe}"]
    + [f"-env:UserInstallation={Path(directory).as_uri()}"],
    stdout=subprocess.DEVNULL,
)
services = attach()
try:
    source = services.createInstance("com.sun.star.sdb.DatabaseContext").createInstance()
    source.URL = url
    source.Settings.setPropertyValue("JavaDriverClass", "dev.kindling.KindlingDriver")
    source.Settings.setPropertyValue("JavaDriverClassPath", Path(jar).as_uri())
    source.TableFilter = (f"spark_catalog.{schema}.%",)
    connection = source.getConnection("ann", "")
    print(*connection.Tables.ElementNames)

    people = f"spark_catalog.{schema}.people"
    print(*(column.TypeName for column in connection.Tables.getByName(people).Columns))
    show(connection, TABLE, people, ["id", "name", "born", "score"])
    show(connection, COMMAND, "SELECT id, name FROM people WHERE born < {d '2000-01-01'}", ["name"])

    insert = connection.prepareStatement("INSERT INTO visits VALUES (?, ?, NULL)")
    insert.setInt(1, 1)
    insert.setString(2, "from Base")
    insert.executeUpdate()
    connection.close()
finally:
    services.createInstance("com.sun.star.frame.Desktop").terminate()
    office.wait()
