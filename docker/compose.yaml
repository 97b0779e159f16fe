# docker compose -f docker/compose.yaml up --build
# The log has the address to open, with a new token. JUPYTER_TOKEN sets one of your own.
# With SOLUTIONS=no the image has neither the course's solutions nor the homeworks' masters.
name: puzzlelab
services:
  lab:
    image: puzzlelab
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        SOLUTIONS: ${SOLUTIONS:-yes}
    ports:
      - 127.0.0.1:8888:8888
    environment:
      - JUPYTER_TOKEN
    volumes:
      - work:/home/student/work
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
volumes:
  work:
