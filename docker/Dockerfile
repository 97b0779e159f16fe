# Build from the top of the checkout: docker build -f docker/Dockerfile -t puzzlelab .
# Where HTTPS needs your own certificates, add --secret id=certificates,src=BUNDLE.pem
# For students, add --build-arg SOLUTIONS=no
ARG BASE=debian:bookworm-slim
ARG MICROMAMBA=mambaorg/micromamba:2
FROM ${MICROMAMBA} AS micromamba

FROM scratch AS source
COPY --chown=1000:1000 . /

FROM ${BASE}
COPY --from=micromamba /bin/micromamba /opt/micromamba
# Nothing of ours is in the user's home, which a hub may mount over.
ENV LANG=C.UTF-8 \
    PATH=/opt/puzzlelab/bin:/opt/conda/bin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    PUZZLELAB_HOME=/opt/puzzlelab/home \
    GOCACHE=/opt/puzzlelab/build \
    GOMODCACHE=/opt/puzzlelab/modules

# The base has no CA certificates. Apt needs none, as it checks signatures instead.
RUN apt-get update && \
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates && \
    rm -rf /var/lib/apt/lists/*

# A login shell sets PATH anew, so the profile sets it back.
RUN --mount=type=secret,id=certificates \
    useradd --create-home --uid 1000 --shell /bin/bash student && \
    install -d -o student -g student /opt/puzzlelab /home/student/work && \
    echo "export PATH=$PATH" > /etc/profile.d/puzzlelab.sh && \
    if [ -s /run/secrets/certificates ]; then export MAMBA_SSL_VERIFY=/run/secrets/certificates; fi && \
    /opt/micromamba create --yes --root-prefix /tmp/mamba --prefix /opt/conda --override-channels --channel conda-forge \
        'go-nocgo>=1.26' 'jupyterlab>=4.4,<5' 'nbconvert-core>=7.16,<8' 'nodejs>=20' rfc3987 'jupyterhub-singleuser=5' tini && \
    install -d -o student -g student /opt/conda/share/jupyter/kernels /opt/conda/share/jupyter/labextensions && \
    rm -rf /tmp/mamba /opt/conda/share/jupyter/kernels/python3

ARG SOLUTIONS=yes
USER 1000
# The source is mounted and not copied, as a copy would leave the solutions in a layer of the image.
# Go drops what it has not used for five days from its cache, so those files are dated far ahead.
RUN --mount=type=secret,id=certificates,mode=0444 --mount=type=bind,from=source,target=/tmp/source \
    case "$SOLUTIONS" in yes) tags= ;; no) tags=nosolutions ;; *) echo "SOLUTIONS must be yes or no" >&2; exit 1 ;; esac && \
    if [ -s /run/secrets/certificates ]; then export SSL_CERT_FILE=/run/secrets/certificates NODE_EXTRA_CA_CERTS=/run/secrets/certificates; fi && \
    cd /tmp/source && go build -tags="$tags" -buildvcs=false -ldflags='-s -w' -o /opt/puzzlelab/bin/puzzlelab . && \
    puzzlelab install --prefix /opt/conda && \
    puzzlelab tables build && \
    go clean -cache && puzzlelab doctor && \
    find "$GOCACHE" -type f -exec touch -d 2200-01-01 {} +

WORKDIR /home/student/work
VOLUME /home/student/work
EXPOSE 8888
ENTRYPOINT ["tini", "-g", "--"]
# It listens on every address of the container, and compose.yaml publishes that on the host's loopback alone.
CMD ["puzzlelab", "lab", ".", "--", "--ip=0.0.0.0", "--port=8888", "--no-browser"]
