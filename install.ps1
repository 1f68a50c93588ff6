# Installs Foretype for the current user, with no administrator rights.
# Double-click install.cmd to run it. Options: --no-neural, --uninstall.

function Find-Python {
    $probe = 'import sys; sys.version_info >= (3, 11) and sys.maxsize > 2**32 and print(ascii(sys.executable))'
    $installed = Get-Item "$env:LOCALAPPDATA\Programs\Python\Python3*\python.exe" -ErrorAction Ignore
    foreach ($name in @('py', 'python') + @($installed | ForEach-Object FullName)) {
        $command = Get-Command $name -CommandType Application -ErrorAction Ignore | Select-Object -First 1
        if (-not $command) { continue }
        $path = & $command -c $probe 2>$null
        # The Store's Python redirects what it writes to the profile and the registry.
        if ($path -and $path -notmatch 'WindowsApps') { return $command }
    }
}

function Install-Python {
    $version = '3.12.10'
    $setup = Join-Path $env:TEMP "python-$version-amd64.exe"
    Write-Host "Foretype needs Python. Installing Python $version from python.org, for you alone."
    $ProgressPreference = 'SilentlyContinue'
    Invoke-WebRequest "https://www.python.org/ftp/python/$version/python-$version-amd64.exe" `
        -OutFile $setup -UseBasicParsing -ErrorAction Stop
    $signature = Get-AuthenticodeSignature $setup
    if ($signature.Status -ne 'Valid' -or $signature.SignerCertificate.Subject -notmatch 'O=Python Software Foundation') {
        throw "$setup is not signed by the Python Software Foundation, so it was not run."
    }
    Start-Process $setup -Wait -ArgumentList '/passive InstallAllUsers=0 Include_launcher=0 Include_test=0'
    Remove-Item $setup
}

$python = Find-Python
if (-not $python -and $args -notcontains '--uninstall') {
    Install-Python
    $python = Find-Python
}
if (-not $python) {
    Write-Host 'No 64-bit Python 3.11 or newer was found. Install one from python.org and try again.'
    exit 1
}
& $python -B (Join-Path $PSScriptRoot 'daemon/foretype/install') @args
exit $LASTEXITCODE
